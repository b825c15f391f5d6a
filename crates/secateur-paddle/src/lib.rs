//! PaddlePaddle's PIR, in the JSON that `paddle.jit.save` writes.
//!
//! Each op becomes an unknown op, with Paddle's attributes as its properties and the attributes of its results in
//! its dictionary. What the passes know of it comes from the op facts in `dialects/`.

mod dialects;
mod json;
mod pieces;
mod read;
mod terms;
mod write;

pub use dialects::DIALECTS;
pub use read::read;
pub use write::write;
