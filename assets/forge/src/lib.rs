//! Makes the starter kit's art and sound.
