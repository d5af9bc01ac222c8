//! The plug-ins in an app without a window or a renderer, in one binary so that they share a build.

mod bodies;
mod goldens;
mod land;
mod manual;
mod materials;
mod sand;
mod support;
