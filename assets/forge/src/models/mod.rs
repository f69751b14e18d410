//! Everything with depth: characters, weapons, pickups and props.

mod characters;
mod paints;
mod pickups;
mod props;
mod weapons;

use crate::{
    recipe::{Recipe, recipes},
    sculpt::export::three_ds,
};

pub(crate) fn all() -> Vec<Recipe> {
    [characters::all(), weapons::all(), recipes("pickups", pickups::ALL, three_ds), props::all()]
        .into_iter()
        .flatten()
        .collect()
}
