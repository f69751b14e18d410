//! The painted widgets of the HUD and the menus. They know nothing of the game behind them.

mod canvas;
mod fonts;
mod menu;
mod page;
mod row;
mod theme;

pub(crate) use canvas::{Canvas, TextStyle};
pub(crate) use fonts::Fonts;
pub(crate) use menu::Menu;
pub(crate) use page::{Page, PageLayout, Row, RowInput, RowValue};
pub(crate) use theme::UiTheme;
