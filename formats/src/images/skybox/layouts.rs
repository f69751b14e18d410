//! Cuts up a cube whose faces lie in one image: a cross, a strip or a grid.

use super::faces::{assemble, total_seam_error};
use crate::images::Image;

/// Columns and rows of the layouts that have no blank cells.
const PACKED: [(u32, u32); 4] = [(6, 1), (1, 6), (3, 2), (2, 3)];
/// The cells of the top and bottom when the order is +X, -X, +Y, -Y, +Z, -Z, as it usually is.
const USUAL_CAPS: (usize, usize) = (2, 3);
/// How far a JPEG's blank cells stray from one colour.
const BLANK_TOLERANCE: u8 = 3;

/// An image that divides into square cells.
#[derive(Clone, Copy)]
struct Grid<'a> {
    image: &'a Image,
    columns: u32,
    rows: u32,
    side: u32,
}

impl<'a> Grid<'a> {
    fn new(image: &'a Image, (columns, rows): (u32, u32)) -> Option<Self> {
        let side = image.width / columns;
        (side > 0 && side == image.height / rows).then_some(Self { image, columns, rows, side })
    }

    fn pixel(self, column: u32, row: u32, x: u32, y: u32) -> [u8; 4] {
        self.image.pixel(column * self.image.width / self.columns + x, row * self.image.height / self.rows + y)
    }

    fn cell(self, column: u32, row: u32) -> Image {
        Image::from_fn(self.side, self.side, |x, y| self.pixel(column, row, x, y))
    }

    fn is_blank(self, column: u32, row: u32) -> bool {
        let inside = |x, y| self.pixel(column, row, self.side * x / 8, self.side * y / 8);
        let matches = |pixel: [u8; 4]| pixel.iter().zip(inside(4, 4)).all(|(a, b)| a.abs_diff(b) <= BLANK_TOLERANCE);
        (0..49).map(|n| inside(1 + n % 7, 1 + n / 7)).all(matches)
    }

    /// Whether the image breaks off between two columns of cells, which a panorama or a photo doesn't.
    fn has_cut(self) -> bool {
        let step_into = |x: u32, row: u32| -> u32 {
            let pairs = (row * self.side..(row + 1) * self.side).map(|y| [x - 1, x].map(|x| self.image.pixel(x, y)));
            pairs.flat_map(|[a, b]| (0..3).map(move |channel| u32::from(a[channel].abs_diff(b[channel])))).sum()
        };
        let is_cut = |column: u32, row: u32| {
            let x = column * self.image.width / self.columns;
            step_into(x, row) > 2 * (step_into(x - 2, row) + step_into(x + 2, row)) + 6 * self.side
        };
        self.side > 2 && (1..self.columns).any(|column| (0..self.rows).any(|row| is_cut(column, row)))
    }
}

enum Layout<'a> {
    /// Four cells wide and three high, with the top and bottom in this column.
    HorizontalCross(Grid<'a>, u32),
    /// Three cells wide and four high, with the back in the last row.
    VerticalCross(Grid<'a>),
    Packed(Grid<'a>),
}

fn layout_of(image: &Image) -> Option<Layout<'_>> {
    if let Some(grid) = Grid::new(image, (4, 3)) {
        let is_clear_between = grid.is_blank(1, 2) && grid.is_blank(2, 2);
        let column = match [0, 1, 2, 3].map(|column| grid.is_blank(column, 0)) {
            [true, true, false, true] => 2,
            [true, _, _, true] => 1,
            [false, true, true, true] if is_clear_between => 0,
            [true, true, true, false] if is_clear_between => 3,
            _ => return None,
        };
        return Some(Layout::HorizontalCross(grid, column));
    }
    if let Some(grid) = Grid::new(image, (3, 4)) {
        let is_cross = [(0, 0), (2, 0), (0, 2), (2, 2)].into_iter().all(|(column, row)| grid.is_blank(column, row));
        return is_cross.then_some(Layout::VerticalCross(grid));
    }
    let grid = PACKED.into_iter().find_map(|cells| Grid::new(image, cells))?;
    (grid.columns == 1 || grid.has_cut()).then_some(Layout::Packed(grid))
}

pub(super) fn is_unfolded_cube(image: &Image) -> bool {
    layout_of(image).is_some()
}

pub(super) fn to_faces(image: &Image) -> Option<[Image; 6]> {
    Some(match layout_of(image)? {
        Layout::HorizontalCross(grid, column) => {
            let sides = [0, 1, 2, 3].map(|slot| grid.cell((column + slot) % 4, 1));
            assemble(sides.each_ref(), &grid.cell(column, 0), Some(&grid.cell(column, 2)))
        }
        Layout::VerticalCross(grid) => from_vertical_cross(grid),
        Layout::Packed(grid) => from_packed(grid),
    })
}

/// Unfolding leaves the back upside down, but some programs turn it upright.
fn from_vertical_cross(grid: Grid) -> [Image; 6] {
    let [top, left, front, right, bottom, back] =
        [(1, 0), (0, 1), (1, 1), (2, 1), (1, 2), (1, 3)].map(|(column, row)| grid.cell(column, row));
    let turned = Image { pixels: back.pixels.iter().rev().copied().collect(), ..back };
    let error = |back| total_seam_error([&front, &right, back, &left], &top, &bottom);
    let back = if error(&back) < error(&turned) { &back } else { &turned };
    assemble([&front, &right, back, &left], &top, Some(&bottom))
}

/// Programs disagree on the order, so another replaces the usual one if its seams fit far better.
fn from_packed(grid: Grid) -> [Image; 6] {
    let cells = [0, 1, 2, 3, 4, 5].map(|index| grid.cell(index % grid.columns, index / grid.columns));
    let sides = |caps: (usize, usize)| {
        let others = Vec::from_iter((0..6).filter(|&index| index != caps.0 && index != caps.1));
        if caps == USUAL_CAPS { [4, 0, 5, 1] } else { [0, 1, 2, 3].map(|slot| others[slot]) }.map(|index| &cells[index])
    };
    let error = |caps: (usize, usize)| total_seam_error(sides(caps), &cells[caps.0], &cells[caps.1]);
    let all = (0..6).flat_map(|top| (0..6).map(move |bottom| (top, bottom))).filter(|(top, bottom)| top != bottom);
    let closest = all.map(|caps| (caps, error(caps))).min_by(|a, b| a.1.total_cmp(&b.1));
    let caps = closest.filter(|(_, least)| *least < error(USUAL_CAPS) / 2.0).map_or(USUAL_CAPS, |(caps, _)| caps);
    assemble(sides(caps), &cells[caps.0], Some(&cells[caps.1]))
}
