use std::sync::mpsc::channel;
use std::{io, thread};

use linkrank::{Context, Device, ErrorKind, Graph, Links, Model, Result};

use crate::{open, request, small_graph};

#[test]
fn two_threads_share_a_graph() -> Result<()> {
    let context = open(Device::Cpu);
    let request = request(&context, Model::PageRank, |_| {});
    let whole = small_graph(&context).rank(&request, None)?;
    let ((to_second, from_first), (to_first, from_second)) = (channel::<Vec<u8>>(), channel());
    let members =
        [(0, [0, 3], [1, 2], to_second, from_second), (1, [1, 2], [2, 0], to_first, from_first)];
    let (context, request, whole) = (&context, &request, &whole);
    let ranks = thread::scope(|scope| {
        let running = members.map(|(own, sources, targets, out, inbox)| {
            scope.spawn(move || -> Result<Vec<f64>> {
                let other = 1 - own as usize;
                let joined = Context::join(Some(context), own, 2, move |sends, receives| {
                    out.send(sends[other].to_vec()).map_err(io::Error::other)?;
                    receives[other].copy_from_slice(&inbox.recv().map_err(io::Error::other)?);
                    Ok(())
                })?;
                let ranking = Graph::new(&joined, Links::plain(&sources, &targets), None)?
                    .rank(request, None)?;
                assert_eq!(ranking.top(0, 9)?, whole.top(0, 9)?);
                joined.give_up("done")?;
                ranking.ranks()
            })
        });
        running.map(|each| each.join().unwrap().unwrap())
    });
    assert_eq!(ranks.concat(), whole.ranks::<f64>()?);
    let broken = Context::join(Some(context), 0, 2, |_, _| Err(io::Error::other("down")));
    assert_eq!(broken.unwrap_err().kind(), ErrorKind::Io);
    Ok(())
}
