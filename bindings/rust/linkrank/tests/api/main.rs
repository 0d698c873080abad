//! One program holds every test. Those that need a GPU are ignored unless it is run with
//! `--include-ignored`, and then fail without one.

use linkrank::{Context, ContextOptions, Device, Graph, Links, Model, Request, RequestOptions};

/// Makes two tests, `cpu` and `gpu`, of each function that takes a context.
macro_rules! on_each_device {
    ($($name:ident),*) => {$(
        mod $name {
            #[test]
            fn cpu() -> linkrank::Result<()> {
                super::$name(&crate::open(linkrank::Device::Cpu))
            }

            #[test]
            #[ignore = "needs a GPU"]
            fn gpu() -> linkrank::Result<()> {
                super::$name(&crate::open(linkrank::Device::Gpu))
            }
        }
    )*};
}

mod analysis;
mod group;
mod json;
mod living;
mod ranking;
mod toolkit;
mod vectors;
mod workload;

fn open(device: Device) -> Context {
    Context::new(&ContextOptions::new(device)).unwrap()
}

/// A cycle of three, and a fourth vertex that links into it.
fn small_graph(context: &Context) -> Graph {
    Graph::new(context, Links::plain(&[0, 1, 2, 3], &[1, 2, 0, 2]), None).unwrap()
}

fn request(context: &Context, model: Model, change: impl FnOnce(&mut RequestOptions)) -> Request {
    let mut options = RequestOptions::new(model);
    change(&mut options);
    Request::new(context, &options).unwrap()
}
