use std::io::{self, Read};
use std::{env, fs, panic, process, thread};

use linkrank::{Context, Device, ErrorKind, Graph, IdMap, Input, Links, Ranking, Result, Tree};

use crate::json::vector_path;
use crate::{open, small_graph};

on_each_device!(links_go, snapshots_come_back);

fn links_go(context: &Context) -> Result<()> {
    let graph = small_graph(context);
    let left = |(graph, removed): (Graph, u64)| {
        (graph.contains(&[0, 1, 2, 3, 3], &[1, 2, 0, 2, 0], Input::NONE).unwrap(), removed)
    };
    let fewer = graph.remove(&[0, 9], &[1, 9], Input::NONE, None)?;
    assert_eq!(left(fewer), (vec![false, true, true, true, false], 1));
    let replaced = graph.replace_out_links(&[1, 3], Links::plain(&[3], &[0]), None)?;
    assert_eq!(left(replaced), (vec![true, false, true, false, true], 2));
    let moderated = graph.remove_all(&[2], Input::NONE, None)?;
    assert_eq!(left(moderated), (vec![true, false, false, false, false], 3));
    assert_eq!(graph.info()?.links, 4);
    Ok(())
}

fn snapshots_come_back(context: &Context) -> Result<()> {
    let path =
        env::temp_dir().join(format!("linkrank-{}-{:?}", process::id(), thread::current().id()));
    macro_rules! comes_back {
        ($owner:ident, $name:literal) => {
            let expected = fs::read(vector_path($name)).unwrap();
            let mut reader = expected.chain(&b"more"[..]);
            $owner::load(context, &mut reader, None)?.save_file(&path, None)?;
            assert_eq!(io::read_to_string(reader).unwrap(), "more");
            let mut written = Vec::new();
            $owner::load_file(context, &path, None)?.save(&mut written, None)?;
            assert_eq!(written, expected);
        };
    }
    comes_back!(Graph, "graph-accounts-1.snapshot");
    comes_back!(IdMap, "ids-strings-1.snapshot");
    comes_back!(Ranking, "ranking-1.snapshot");
    comes_back!(Tree, "tree-1.snapshot");
    fs::remove_file(path).unwrap();
    Ok(())
}

#[test]
fn streams_fail_with_their_own_errors_and_panics() {
    struct Panicking;
    impl Read for Panicking {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic::resume_unwind(Box::new(7))
        }
    }
    let context = open(Device::Cpu);
    let full = small_graph(&context).save(&mut [0; 100][..], None).unwrap_err();
    assert_eq!((full.kind(), full.io_kind()), (ErrorKind::Io, Some(io::ErrorKind::WriteZero)));
    let absent = Graph::load_file(&context, "no-such-snapshot", None).unwrap_err();
    assert_eq!(absent.io_kind(), Some(io::ErrorKind::NotFound));
    let short = Graph::load(&context, &b"LINKRANK"[..], None).unwrap_err();
    assert!(short.kind() == ErrorKind::InvalidArgument && short.to_string().contains("cut short"));
    let caught = panic::catch_unwind(|| Graph::load(&context, Panicking, None)).unwrap_err();
    assert_eq!(caught.downcast_ref(), Some(&7));
}
