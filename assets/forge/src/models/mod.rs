//! Models: characters, weapons, pickups and props.

mod characters;
mod paints;
mod pickups;
mod props;
mod weapons;

use crate::{
    generator::{AssetGenerator, generators},
    modelling::export::three_ds,
};

pub(crate) fn all() -> Vec<AssetGenerator> {
    [characters::all(), weapons::all(), generators("pickups", pickups::ALL, three_ds), props::all()].concat()
}
