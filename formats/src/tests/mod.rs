//! Tests of the readers of models, images, skies, heightmaps and sounds, through what other crates can call.

mod clip_files;
mod cooking;
mod corpus;
mod damage;
mod fixtures;
mod gltf;
mod gltf_materials;
mod goldsrc;
mod hand_edits;
mod media;
mod morph;
mod obj;
mod projects;
mod round_trip;
mod settings;
mod skies;
mod soundness;
mod sounds;
mod surfaces;
mod terrain;
mod textures;
mod three_ds;
mod visiting;
