//! The painted widgets of the HUD and the menus. They know nothing of the game behind them.

mod canvas;
mod menu;
mod page;
mod row;
mod skin;

pub(crate) use canvas::{Canvas, Type};
pub(crate) use menu::Menu;
pub(crate) use page::{Change, Layout, Page, Row, Value};
pub(crate) use skin::Skin;
