//! The theme, and the widgets that panels and forms are made of.

pub(crate) mod form;
pub(crate) mod images;
pub(crate) mod labels;
pub(crate) mod list_edit;
pub(crate) mod search;
pub(crate) mod shot_form;
pub(crate) mod theme;
pub(crate) mod value_forms;
