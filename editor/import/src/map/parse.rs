//! Reads a map's text. A brush that can't be read is kept with its fault, so that the rest of the map still imports.

use glam::{DVec2, DVec3};
use ridgeline_formats::{Error, Result};

use super::{Entity, Map, MapBrush, MapFace};

const CUT_SHORT: &str = "the file ends before this is closed with }, so it may have been cut short";

struct Reader<'a> {
    file: &'a str,
    rest: &'a str,
    line: usize,
}

impl Map {
    pub fn parse(file: &str, bytes: &[u8]) -> Result<Self> {
        let (mut text, _, is_not_unicode) = encoding_rs::UTF_8.decode(bytes);
        if is_not_unicode {
            text = encoding_rs::mem::decode_latin1(bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes));
        }
        if text.contains('\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n").into();
        }
        let (mut reader, mut entities) = (Reader { file, rest: &text, line: 1 }, Vec::new());
        while let Some(next) = reader.peek() {
            if !reader.take('{') {
                return Err(reader.error(match entities.is_empty() {
                    true if reader.rest.starts_with("Version") => "Doom 3 and Quake 4 maps are not read".into(),
                    true => "this is not a Quake map, which is text that begins with {".into(),
                    false => format!("expected {{ to begin an entity, not {next:?}"),
                }));
            }
            entities.push(reader.entity()?);
        }
        if entities.is_empty() { Err(Error::new(file, "this map is empty")) } else { Ok(Self { entities }) }
    }
}

/// Old tools end a file with Ctrl+Z or a zero.
fn is_blank(letter: char) -> bool {
    letter <= ' '
}

impl<'a> Reader<'a> {
    fn error(&self, cause: String) -> Error {
        self.error_at(self.line, &cause)
    }

    fn error_at(&self, line: usize, cause: &str) -> Error {
        Error::new(self.file, cause).at(format!("line {line}"))
    }

    fn advance(&mut self, bytes: usize) -> &'a str {
        let (passed, rest) = self.rest.split_at(bytes);
        self.line += passed.bytes().filter(|&byte| byte == b'\n').count();
        self.rest = rest;
        passed
    }

    fn advance_to(&mut self, is_end: impl Fn(char) -> bool) -> &'a str {
        self.advance(self.rest.find(is_end).unwrap_or(self.rest.len()))
    }

    /// Skips blanks and comments.
    fn peek(&mut self) -> Option<char> {
        loop {
            self.advance_to(|letter| !is_blank(letter));
            if self.rest.starts_with("//") || self.rest.starts_with(';') {
                self.advance_to(|letter| letter == '\n');
            } else if self.rest.starts_with("/*") {
                self.advance(self.rest.find("*/").map_or(self.rest.len(), |end| end + 2));
            } else {
                return self.rest.chars().next();
            }
        }
    }

    fn take(&mut self, mark: char) -> bool {
        let is_next = self.peek() == Some(mark);
        self.advance(usize::from(is_next));
        is_next
    }

    fn quoted(&mut self) -> Option<String> {
        self.take('"').then_some(())?;
        let mut text = String::new();
        loop {
            text += self.advance_to(|letter| letter == '"');
            self.rest = self.rest.strip_prefix('"')?;
            // A Windows path may end in a backslash.
            let goes_on = || self.rest.lines().next().is_some_and(|line| line.contains('"'));
            if !(text.ends_with('\\') && !text.ends_with("\\\\") && goes_on()) {
                return Some(text);
            }
            text.pop();
            text.push('"');
        }
    }

    fn entity(&mut self) -> Result<Entity> {
        let mut entity = Entity { line: self.line, ..Entity::default() };
        while !self.take('}') {
            match self.peek() {
                Some('{') => entity.brushes.push(self.brush()?),
                Some('"') => {
                    let line = self.line;
                    let property = self.quoted().and_then(|key| Some((key, self.quoted()?)));
                    let cause = "expected a key and its value, each in double quotes";
                    entity.properties.push(property.ok_or_else(|| self.error_at(line, cause))?);
                }
                Some(other) => {
                    return Err(self.error(format!("expected a key in quotes, a brush or }}, not {other:?}")));
                }
                None => return Err(self.error_at(entity.line, CUT_SHORT)),
            }
        }
        Ok(entity)
    }

    fn brush(&mut self) -> Result<MapBrush> {
        let mut brush = MapBrush { line: self.line, ..MapBrush::default() };
        self.take('{');
        while brush.fault.is_none() && !self.take('}') {
            if self.rest.starts_with("brushDef") {
                let cause = "Quake 3's brush primitives (brushDef) are not read; save the map as Standard or Valve 220";
                return Err(self.error(cause.into()));
            } else if self.rest.starts_with("patchDef") {
                brush.fault = Some("it is one of Quake 3's curved patches, which are not read".into());
            } else {
                let line = self.line;
                match self.face() {
                    Some(face) => brush.faces.push(face),
                    None => brush.fault = Some(format!("the face at line {line} can't be read")),
                }
            }
        }
        let mut depth = usize::from(brush.fault.is_some());
        while depth > 0 {
            self.peek().ok_or_else(|| self.error_at(brush.line, CUT_SHORT))?;
            match self.advance_to(is_blank) {
                "{" => depth += 1,
                "}" => depth -= 1,
                _ => {}
            }
        }
        Ok(brush)
    }

    /// Takes nothing unless a number is next.
    fn number(&mut self) -> Option<f64> {
        self.peek();
        let word =
            self.rest.split(|letter| is_blank(letter) || matches!(letter, '(' | ')' | ']' | '}' | '/')).next()?;
        let number = word.parse::<f64>().ok().filter(|number| number.is_finite())?;
        self.advance(word.len());
        Some(number)
    }

    fn vector(&mut self) -> Option<DVec3> {
        Some(DVec3::new(self.number()?, self.number()?, self.number()?))
    }

    fn between<T>(&mut self, [open, close]: [char; 2], read: impl Fn(&mut Self) -> Option<T>) -> Option<T> {
        self.take(open).then_some(())?;
        read(self).filter(|_| self.take(close))
    }

    fn face(&mut self) -> Option<MapFace> {
        let mut point = || self.between(['(', ')'], Self::vector);
        let points = [point()?, point()?, point()?];
        let texture = match self.peek()? {
            '"' => self.quoted()?,
            '}' => return None,
            _ => self.advance_to(is_blank).into(),
        };
        let (axes, shift) = if self.peek()? == '[' {
            let mut axis = || self.between(['[', ']'], |reader| Some((reader.vector()?, reader.number()?)));
            let (across, down) = (axis()?, axis()?);
            // The axes are turned already.
            self.number()?;
            ([across.0, down.0], DVec2::new(across.1, down.1))
        } else {
            let shift = DVec2::new(self.number()?, self.number()?);
            (standard_axes(points, self.number()?), shift)
        };
        let scale = DVec2::new(self.number()?, self.number()?).map(|scale| if scale == 0.0 { 1.0 } else { scale });
        // Hexen 2 adds one number, and Quake 2 three.
        let flags = match Vec::from_iter(std::iter::from_fn(|| self.number()))[..] {
            [contents, surface, _, ..] => [contents as u32, surface as u32],
            _ => [0; 2],
        };
        Some(MapFace { points, texture, axes, shift, scale, flags })
    }
}

/// A Standard face's texture is projected along the axis nearest to its normal. Floors win a tie.
fn standard_axes([a, b, c]: [DVec3; 3], degrees: f64) -> [DVec3; 2] {
    let normal = (c - a).cross(b - a).normalize_or_zero().abs();
    let [first, second] = match normal.max_element() - 1e-9 {
        most if normal.z >= most => [DVec3::X, DVec3::Y],
        most if normal.x >= most => [DVec3::Y, DVec3::Z],
        _ => [DVec3::X, DVec3::Z],
    };
    let (sine, cosine) = libm::sincos(degrees.to_radians());
    [first * cosine + second * sine, first * sine - second * cosine]
}
