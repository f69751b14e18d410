//! What the search can't follow makes its findings "not checked", and never a false warning or a clean bill.

use super::exploration::Exploration;
use crate::checks::{Check, Problem};

/// `faults` each say that the player can't do something.
pub(super) fn qualify(exploration: &Exploration, faults: Vec<Problem>) -> Vec<Problem> {
    let (context, doubts) = (exploration.context, &exploration.explainer.moves.survey.slice.doubts);
    let Some((&rule, doubt)) = doubts.iter().min_by_key(|(_, doubt)| doubt.only_adds) else { return faults };
    let why = format!("the search can't follow {}: {}", context.name(rule), doubt.reason);
    let culprit = context.level.objects.contains_key(&rule) || context.level.triggers.contains_key(&rule);
    let culprit = culprit.then_some(rule);
    let whole = Problem::not_checked("whether the level can always be finished", &why);
    let whole = (!doubt.only_adds).then(|| whole.about(culprit).at(context.position(rule)));
    let unsure = faults.into_iter().map(|fault| match fault.check {
        Check::NotChecked => fault,
        _ => {
            let what = format!("a possible fault ({})", fault.message);
            Problem::not_checked(&what, &why).about(fault.items).involving(culprit).at(fault.place).along(fault.route)
        }
    });
    whole.into_iter().chain(unsure).collect()
}
