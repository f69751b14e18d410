//! Tests of the readers of models, pictures, skies, heightmaps and sounds, through what other crates can call.

mod corpus;
