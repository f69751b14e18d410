//! Writes a map in the Valve 220 form.

use std::fmt::{self, Display, Formatter};

use glam::DVec3;

use super::{Map, MapFace};

struct Number(f64);

impl Display for Number {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        ((self.0 * 1e6).round() / 1e6 + 0.0).fmt(f)
    }
}

fn words(vector: DVec3) -> String {
    format!("{} {} {}", Number(vector.x), Number(vector.y), Number(vector.z))
}

impl Display for MapFace {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Self { points, texture, axes, shift, scale, flags: _ } = self;
        let ([a, b, c], [across, down]) = (points.map(words), axes.map(words));
        let quote = if texture.contains(' ') || texture.starts_with([';', '}']) { "\"" } else { "" };
        let ([right, below], [wide, high]) = (shift.to_array().map(Number), scale.to_array().map(Number));
        write!(f, "( {a} ) ( {b} ) ( {c} ) {quote}{texture}{quote} ")?;
        write!(f, "[ {across} {right} ] [ {down} {below} ] 0 {wide} {high}")
    }
}

impl Display for Map {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        for (index, entity) in self.entities.iter().enumerate() {
            writeln!(f, "// entity {index}\n{{")?;
            for (key, value) in &entity.properties {
                // Quake's compilers know no escape for a quote.
                writeln!(f, "\"{key}\" \"{}\"", value.replace('"', "'").replace('\n', "\\n"))?;
            }
            for (index, brush) in entity.brushes.iter().enumerate() {
                writeln!(f, "// brush {index}\n{{")?;
                brush.faces.iter().try_for_each(|face| writeln!(f, "{face}"))?;
                writeln!(f, "}}")?;
            }
            writeln!(f, "}}")?;
        }
        Ok(())
    }
}
