//! The cast. Between them they use all three animated formats.

mod biped;
mod drone;
mod guide;
mod stalker;
mod trooper;
mod warden;

use crate::{
    recipe::{Recipe, recipes},
    sculpt::export::{goldsrc, md2, quake},
};

pub(super) fn all() -> Vec<Recipe> {
    let groups = [
        recipes("characters", &[("trooper.md2", trooper::figure), ("drone.md2", drone::figure)], md2),
        recipes("characters", &[("stalker.mdl", stalker::figure)], quake),
        recipes("characters", &[("warden.mdl", warden::figure), ("guide.mdl", guide::figure)], goldsrc),
    ];
    groups.into_iter().flatten().collect()
}
