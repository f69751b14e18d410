use ridgeline_formats::model::shape::PropShape;

use crate::desk::Desk;

/// Tells the tools what they need of the rest of the editor, before they get this frame's input.
pub(crate) fn prepare_tools(desk: &mut Desk) {
    let (toolbox, session) = (&mut desk.toolbox, &desk.session);
    toolbox.place.iter_mut().for_each(|place| place.snap = toolbox.snap);
    let build = &mut toolbox.build;
    (build.snap, build.working_distance) = (toolbox.snap, desk.navigator.working_distance());
    // The next shape looks like the one that is selected, which is usually the last one built.
    if let Some(selected) = session.selection.last().and_then(|id| session.document.level().objects.get(id)?.as_shape())
    {
        build.shape = PropShape { form: build.shape.form, ..selected.clone() };
    } else if build.shape.texture.is_empty() && build.shape.colour == PropShape::default().colour {
        let surface = desk.library.pictures.iter().find(|path| path.folder().ends_with("/surfaces"));
        build.shape.texture = surface.cloned().unwrap_or_default();
    }
}
