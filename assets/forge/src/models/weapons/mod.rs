//! The player's weapons as seen from the eye, and what they fire.

pub(super) mod guns;
mod hands;
mod held;
pub(super) mod missiles;

use crate::{
    recipe::{Recipe, recipes},
    sculpt::export::{goldsrc, three_ds},
};

pub(super) fn all() -> Vec<Recipe> {
    [recipes("weapons", held::ALL, goldsrc), recipes("weapons", missiles::ALL, three_ds)]
        .into_iter()
        .flatten()
        .collect()
}
