//! What the command, the sandbox and the recipes share. It is no part of the public interface: copy what you like.

pub mod gallery;
pub mod land;
pub mod map;
pub mod movie;
pub mod output;
pub mod picture;
pub mod scene;
