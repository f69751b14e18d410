//! Writes MD2, Quake MDL, GoldSrc MDL and 3DS files.
//!
//! Input is in the file's own axes and units, with counter-clockwise front faces and v = 0 at a texture's top row.
//! Each writer takes the file's name, for its errors, and refuses what the format can't hold.

mod bytes;
mod goldsrc;
mod morph;
mod three_ds;

pub use goldsrc::{
    Joint, JointBox, JointPoint, JointPose, PalettedTexture, Sequence, SkeletalModel, SkinCorner, SkinnedMesh, goldsrc,
};
pub use morph::{MorphCorner, MorphModel, MorphPose, md2, quake};
pub use three_ds::{StaticFace, StaticMaterial, StaticMesh, StaticModel, three_ds};

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;

    #[test]
    fn what_a_format_cannot_hold_is_refused_by_name() {
        let frames = vec![MorphPose { name: "still".into(), points: vec![Vec3::ZERO] }];
        let stray =
            MorphModel { skin_size: [2, 2], triangles: vec![[MorphCorner { point: 1, texel: [0, 0] }; 3]], frames };
        let bare = MorphModel { triangles: Vec::new(), ..stray.clone() };
        let part = StaticMesh { faces: vec![StaticFace::default()], ..Default::default() };
        let orphan =
            SkeletalModel { joints: vec![Joint { parent: Some(0), ..Default::default() }], ..Default::default() };
        let refusals = [
            (md2("model", &MorphModel::default(), &[]), "no frames"),
            (md2("model", &stray, &[]), "names no point"),
            (quake("model", &bare, &[&[0; 3]]), "stated size"),
            (three_ds("model", &StaticModel { parts: vec![part], ..Default::default() }), "names no point or surface"),
            (goldsrc("model", &orphan), "before its parent"),
        ];
        for (result, cause) in refusals {
            let error = result.unwrap_err();
            assert!(error.file == "model" && error.cause.contains(cause), "{error}");
        }
    }
}
