//! The manual's page of all that a script can have and call.

use std::fmt::Write;

use super::functions::{Function, SECTIONS};
use crate::script::{Handler, MATHS};

const INTRODUCTION: &str = "# Script reference

<!-- Made from the functions that the game registers. To renew it: ridgeline script-reference > docs/script-reference.md -->

[Scripts](scripts.md) shows how to write and attach one. Distances are in metres, times in seconds and angles in degrees. \
Any function can also be written after its first argument, as `door.open()`. Where one takes `objects`, give it one \
object or a list.

## Handlers

A script hears of its own object, and of the objects that its parameters name. A handler may leave out its last arguments.
";

const VECTORS: &str = "
Vectors have `x`, `y` and `z`. They can be added, subtracted, and multiplied or divided by a number, and have `length()`, \
`distance(other)`, `normalised()`, `dot(other)`, `cross(other)` and `yaw()`. Rhai's own `abs`, `min` and `max`, and its \
functions for texts, lists and maps, are there too. `print(text)` writes to the editor's Messages panel.
";

pub(super) fn signature(function: &Function) -> String {
    format!("{}({})", function.name, Vec::from_iter(function.arguments.iter().map(|it| it.0)).join(", "))
}

fn table<'a>(page: &mut String, headings: &str, rows: impl Iterator<Item = (String, &'a str)>) {
    *page += &format!("\n{headings}\n|---|---|\n");
    rows.for_each(|(signature, help)| _ = writeln!(page, "| `{signature}` | {help} |"));
}

/// In Markdown.
pub fn script_reference() -> String {
    let mut page = INTRODUCTION.to_owned();
    table(&mut page, "| Handler | Called when |", Handler::ALL.iter().map(|it| (it.signature(), it.help())));
    for (heading, functions) in SECTIONS {
        page += &format!("\n## {heading}\n");
        table(&mut page, "| Function | Does |", functions.iter().map(|it| (signature(it), it.help)));
    }
    page += "\n## Maths\n";
    let maths = MATHS.iter().map(|it| (format!("{}({})", it.name, it.arguments.join(", ")), it.help));
    table(&mut page, "| Function | Gives |", maths);
    page + VECTORS
}
