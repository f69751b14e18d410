//! What can be known to be wrong with a script without running it.

use std::collections::BTreeMap;

use ridgeline_formats::{
    assets::Assets,
    project::{Project, script::Parameter},
};
use ridgeline_sim::{Script, ScriptError};

/// In the order of their lines.
pub(crate) fn faults(
    script: &Script,
    given: &BTreeMap<String, Parameter>,
    project: &Project,
    assets: &Assets,
) -> Vec<ScriptError> {
    let mut faults = script.mistakes();
    faults.extend(script.missing_names(given, project, &|path| assets.sound(&path.into()).is_ok()));
    faults.sort_by_key(|fault| fault.line);
    faults
}
