//! The Place tool, and which tool a chosen asset goes to.

use ridgeline_editor_core::{
    document::KindKey,
    objects::{Place, template},
};

use super::{BUILD, ObjectTools, SCATTER, build_tool::set_texture, snap_settings};
use crate::base::{behaviour_icons, prelude::*};

/// It is activated by choosing an asset.
pub(crate) const PLACE: ToolDef =
    ToolDef { id: "place", icon: icon::PLUS_CIRCLE, name: "Place", key: None, panel: None };

#[derive(Default)]
pub(crate) struct PlaceTool(pub Option<Place>);

impl ToolUi for PlaceTool {
    fn tool(&mut self) -> Option<&mut dyn Tool> {
        Some(self.0.as_mut()?)
    }

    fn hint(&self, _: &EditorContext) -> &'static str {
        "Click to place, or to hang on a wall or a ceiling  ·  Drag, or , and . to turn it  ·  Ctrl inverts snapping  ·  Esc when done"
    }

    fn settings_ui(&mut self, ui: &mut Ui, editor: &mut EditorContext) {
        snap_settings::grid(ui, &mut editor.snap, &mut editor.actions);
        snap_settings::angle(ui, &mut editor.snap);
        let Some(place) = &self.0 else { return };
        ui.separator();
        ui.weak("Placing");
        ui.label(match (place.object(), place.preset()) {
            (Some(object), _) => object_kinds::caption(object),
            (_, Some(preset)) => format!("{}  {}", behaviour_icons::of_preset(preset), preset.title),
            _ => format!("{}  Prefab", icon::PUZZLE_PIECE),
        });
    }

    fn update(&mut self, editor: &EditorContext) {
        if let Some(place) = &mut self.0 {
            place.snap = editor.snap;
        }
    }
}

impl ObjectTools<'_> {
    /// With the present snapping. A shape has the texture of the last one built.
    pub(super) fn place_for(&self, session: &Session, snap: Snap, placeable: &Placeable) -> Place {
        let mut place = match placeable {
            Placeable::Prefab(prefab) => Place::prefab(prefab.clone()),
            Placeable::Behaviour(preset) => Place::behaviour(preset.clone(), ridgeline_assets::blank),
            Placeable::Kind(kind) => {
                let mut object = template(session, kind.clone());
                if let ObjectKind::Prop(prop) = &mut object.kind
                    && let Some(shape) = &mut prop.shape
                {
                    shape.texture = self.build.shape.texture.clone();
                }
                Place::new(object)
            }
        };
        place.snap = snap;
        place
    }

    /// A shape goes to Build. Scenery goes to Scatter if that is active, where `mixes` adds it to the rest.
    pub(super) fn choose(&mut self, editor: &mut EditorContext, placeable: &Placeable, mixes: bool) {
        editor.actions.push(Action::ShowPanel(Tab::Viewport));
        let place = self.place_for(&editor.session, editor.snap, placeable);
        if let Some(shape) = place.object().and_then(|object| object.as_shape()) {
            (self.build.shape.form, editor.tool) = (shape.form, BUILD);
            return;
        }
        let scenery =
            place.object().filter(|object| matches!(object.kind, ObjectKind::Prop(_) | ObjectKind::Billboard(_)));
        match scenery {
            Some(object) if mixes && editor.tool == SCATTER => self.scatter.toggle(object.clone()),
            Some(object) => {
                self.scatter.choose(object.clone(), picking::world_bounds(&editor.session, object).size().x)
            }
            None => {}
        }
        if scenery.is_none() || editor.tool != SCATTER {
            (self.place.0, editor.tool) = (Some(place), PLACE);
        }
    }

    /// An opaque texture covers the selected shapes, or the next to be built. Anything else is chosen for placing.
    pub(super) fn use_asset(&mut self, editor: &mut EditorContext, placeable: &Placeable, mixes: bool) {
        let session = &mut editor.session;
        let objects = &session.document.level().objects;
        let has_shapes = session.selection.iter().any(|id| objects.get(id).is_some_and(Object::is_brushwork));
        match placeable.opaque_texture(session).filter(|_| has_shapes || editor.tool == BUILD) {
            Some(texture) => set_texture(self.build, session, selection::editable(session), texture),
            None => self.choose(editor, placeable, mixes),
        }
    }

    /// Whether the `active` tool would add objects like this.
    pub(crate) fn is_using(&self, active: ToolDef, placeable: &Placeable) -> bool {
        let kind = match placeable {
            Placeable::Kind(kind) => kind,
            Placeable::Prefab(_) => return false,
            Placeable::Behaviour(preset) => {
                let placed = self.place.0.as_ref().and_then(Place::preset);
                return active == PLACE && placed.is_some_and(|placed| placed.title == preset.title);
            }
        };
        if active == PLACE {
            let placed = self.place.0.as_ref().and_then(Place::object);
            placed.is_some_and(|placed| KindKey::of(&placed.kind) == KindKey::of(kind))
        } else if active == BUILD {
            let shape = &self.build.shape;
            matches!(kind, ObjectKind::Billboard(billboard) if billboard.texture == shape.texture)
                || matches!(kind, ObjectKind::Prop(prop) if prop.shape.as_ref().is_some_and(|it| it.form == shape.form))
        } else {
            active == SCATTER && self.scatter.holds(kind)
        }
    }
}
