//! The name, icon and hint of each thing that the waypoint tool does.

use ridgeline_editor_core::tools::WaypointMode;

use crate::theme::icon;

pub(crate) const MODES: &[(WaypointMode, &str, &str, &str)] = &[
    (
        WaypointMode::Paint,
        icon::PAINT_BRUSH,
        "Paint",
        "Drag to paint waypoints; enemies patrol those near them  ·  Shift erases  ·  [ ] spacing",
    ),
    (WaypointMode::Erase, icon::ERASER, "Erase", "Drag to erase waypoints with their links  ·  [ ] size"),
    (
        WaypointMode::Move,
        icon::HAND_GRABBING,
        "Drag",
        "Drag a waypoint over the ground and floors; a link that can't be walked turns red",
    ),
    (WaypointMode::Link, icon::LINK, "Link", "Drag from one waypoint to another, or click both  ·  Shift unlinks"),
    (
        WaypointMode::OneWay,
        icon::ARROW_ELBOW_RIGHT_DOWN,
        "One-way",
        "Drag from the top of a drop to its foot  ·  Shift unlinks",
    ),
    (
        WaypointMode::Cover,
        icon::SHIELD,
        "Cover",
        "Click a waypoint or the ground behind something solid: hurt enemies hide there",
    ),
    (
        WaypointMode::Route,
        icon::REPEAT,
        "Route",
        "Click the stops in order; the selected enemies patrol a new route  ·  Shift removes a stop",
    ),
    (
        WaypointMode::Fill,
        icon::DOTS_NINE,
        "Fill",
        "Drag a rectangle to fill it with waypoints; those that are there stay",
    ),
    (WaypointMode::Path, icon::SIGNPOST, "Path", "Click two places to see the way that an enemy takes between them"),
];

pub(crate) fn hint(mode: WaypointMode) -> &'static str {
    MODES.iter().find(|row| row.0 == mode).map_or("", |row| row.3)
}
