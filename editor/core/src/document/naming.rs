//! Unique names for new items.

/// `wanted`, or that with the first number that makes it free.
pub fn unused_name(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut names = std::iter::once(wanted.to_owned()).chain((2..).map(|number| format!("{wanted} {number}")));
    names.find(|name| !is_taken(name)).unwrap_or_default()
}
