//! Things that stand in a level. Each has its origin at the middle of its base.

mod fixtures;
mod house;
mod nature;
mod stores;
mod structures;

use crate::{
    recipe::{Recipe, recipes},
    sculpt::export::three_ds,
};

pub(super) fn all() -> Vec<Recipe> {
    recipes("props", &[fixtures::ALL, house::ALL, nature::ALL, stores::ALL, structures::ALL].concat(), three_ds)
}
