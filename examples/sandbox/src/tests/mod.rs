//! The whole program without a window: raw events go in, and the title, the address, shapes and files come out.

mod addresses;
mod exports;
mod phone;
mod player;
mod pointing;
mod worlds;
