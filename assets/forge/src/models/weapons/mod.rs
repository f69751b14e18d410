//! The player's weapons as seen from the eye, and what they fire.

pub(super) mod guns;
mod hands;
pub(super) mod projectiles;
mod view_models;

use crate::{
    generator::{AssetGenerator, generators},
    modelling::export::{goldsrc, three_ds},
};

pub(super) fn all() -> Vec<AssetGenerator> {
    [generators("weapons", view_models::ALL, goldsrc), generators("weapons", projectiles::ALL, three_ds)].concat()
}
