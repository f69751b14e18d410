//! The characters. Between them they use all three animated formats.

mod biped;
mod drone;
mod guide;
mod stalker;
mod trooper;
mod warden;

use crate::{
    generator::{AssetGenerator, generators},
    modelling::export::{goldsrc, md2, quake},
};

pub(super) fn all() -> Vec<AssetGenerator> {
    [
        generators("characters", &[("trooper.md2", trooper::build), ("drone.md2", drone::build)], md2),
        generators("characters", &[("stalker.mdl", stalker::build)], quake),
        generators("characters", &[("warden.mdl", warden::build), ("guide.mdl", guide::build)], goldsrc),
    ]
    .concat()
}
