use std::thread;

use linkrank::{
    Context, ContextOptions, Device, ElementType, ErrorKind, Graph, Input, Layout, LinkKind, Links,
    Model, Phase, Progress, Repeats, Result,
};

use crate::{open, request, small_graph};

on_each_device!(links_come_back, queries, batch_and_start, shared_between_threads, cancellation);

fn links_come_back(context: &Context) -> Result<()> {
    let links = Links::with_weights(&[2, 0], &[1, 3], &[0.5, 2.0]);
    let old = Graph::new(context, links.repeats(Repeats::Replace).vertex_count(9), None)?;
    let new = old.extend(Links::with_weights(&[2], &[1], &[4.0]), None)?;
    let info = new.info()?;
    assert_eq!((info.kind, info.vertices, info.links), (LinkKind::DoubleWeights, 9, 2));
    let (mut sources, mut targets, mut weights) = ([0_usize; 2], [0_u32; 2], [0.0; 2]);
    new.copy_links(&mut sources, &mut targets, &mut weights)?;
    assert_eq!((sources, targets, weights), ([2, 0], [1, 3], [4.0, 2.0]));
    assert!(old.extend(Links::with_accounts(&[2], &[1], &[4]), None).is_err());
    Ok(())
}

fn queries(context: &Context) -> Result<()> {
    let graph = small_graph(context);
    let ranking = graph.rank(&request(context, Model::PageRank, |_| ()), None)?;
    let mut ranks = [0.0; 4];
    ranking.copy_ranks(&mut ranks)?;
    assert_eq!(ranking.lookup::<u64>(&[3, 99])?, [(ranks[3] * 1e15) as u64, 0]);
    let page = ranking.top(1, 2)?;
    assert_eq!((&page.vertices[..], &page.ranks[..], page.total), (&[0, 1][..], &ranks[..2], 4));
    assert_eq!(ranking.backlinks(&graph, 2, 0, 9)?.vertices, [1, 3]);
    assert_eq!(ranking.out_links(&graph, 2, 0, 9)?.vertices, [0]);

    let large = graph.extend(Links::plain(Input::NONE, Input::NONE).vertex_count(10_000), None)?;
    let ranking = large.rank(&request(context, Model::PageRank, |_| ()), None)?;
    assert_eq!(ranking.top(5, u64::MAX)?.vertices, Vec::from_iter(5..10_000));
    Ok(())
}

fn batch_and_start(context: &Context) -> Result<()> {
    let graph = small_graph(context);
    let mut seeded = request(context, Model::PageRank, |_| ());
    seeded.add_seeds(&[3], Input::NONE)?;
    let alone = graph.rank(&seeded, None)?.ranks::<f64>()?;
    assert!(seeded.add_seeds(&[1, 1], Input::NONE).is_err());
    seeded.add_seeds(&[0, 1], &[1.0, 3.0])?;
    let (batch, mut both) = (graph.rank_batch(&seeded, None)?, [0.0; 8]);
    Layout::from_tag(ElementType::F64, &[4, 2], "ba")?.copy_rankings(&batch, &mut both)?;
    assert_eq!(both[..4], alone);

    let mut unmoved = request(context, Model::PageRank, |options| options.max_iterations = 0);
    unmoved.set_start(&[0.25, 0.75])?;
    let start = graph.rank(&unmoved, None)?;
    assert_eq!(start.ranks::<f64>()?, [0.25, 0.75, 0.0, 0.0]);
    assert!(!start.info()?.converged);
    Ok(())
}

fn shared_between_threads(context: &Context) -> Result<()> {
    let (graph, request) = (small_graph(context), request(context, Model::Cyber, |_| ()));
    let expected = graph.rank(&request, None)?.ranks::<f64>()?;
    thread::scope(|scope| {
        for worker in [(); 4].map(|()| scope.spawn(|| graph.rank(&request, None))) {
            assert_eq!(worker.join().unwrap()?.ranks::<f64>()?, expected);
        }
        Ok(())
    })
}

fn cancellation(context: &Context) -> Result<()> {
    // Rank goes round the cycle, and at this damping takes years to settle.
    let endless = request(context, Model::PageRank, |options| {
        options.damping = 1.0 - 1e-15;
        options.max_iterations = u64::MAX;
    });
    let (graph, progress) = (small_graph(context), Progress::new()?);
    thread::scope(|scope| {
        let running = scope.spawn(|| graph.rank(&endless, Some(&progress)));
        while progress.info()?.iterations == 0 && !running.is_finished() {
            thread::yield_now();
        }
        progress.cancel();
        assert_eq!(running.join().unwrap().unwrap_err().kind(), ErrorKind::Cancelled);
        assert_eq!(progress.info()?.phase, Some(Phase::Iterate));
        Ok(())
    })
}

#[test]
fn errors_have_a_kind_and_a_cause() {
    let links = Links::plain(&[0, 77], &[1, 1]).vertex_count(5);
    let error = Graph::new(&open(Device::Cpu), links, None).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidArgument);
    assert!(error.to_string().contains("77"), "{error}");

    let mut options = ContextOptions::new(Device::Cpu);
    options.host_memory_limit = 1 << 20;
    assert_eq!(Context::new(&options).unwrap().info().unwrap().host_memory_limit, 1 << 20);
    options.device = Device::Gpu;
    options.gpu = 999;
    assert_eq!(Context::new(&options).unwrap_err().kind(), ErrorKind::NoGpu);
}

#[test]
fn an_error_gives_its_vertex() {
    let mut seeded = request(&open(Device::Cpu), Model::PageRank, |_| ());
    let mut blamed = |seeds: &[i64]| seeded.add_seeds(seeds, Input::NONE).unwrap_err().vertex();
    assert_eq!([blamed(&[7, 3, 7]), blamed(&[0, 0]), blamed(&[-1])], [Some(7), Some(0), None]);
}

#[test]
fn dropping_gives_memory_back_in_any_order() -> Result<()> {
    let context = open(Device::Cpu);
    let graph = small_graph(&context);
    let estimate = linkrank::estimate_memory(LinkKind::Plain, 4, 0, 4)?;
    assert!((1..=estimate).contains(&context.info()?.host_bytes));
    drop(graph);
    context.trim()?;
    assert_eq!(context.info()?.host_bytes, 0);

    let (graph, request) = (small_graph(&context), request(&context, Model::Cyber, |_| ()));
    drop(context);
    assert_eq!(graph.rank(&request, None)?.info()?.vertices, 4);
    Ok(())
}

#[test]
#[should_panic(expected = "same place inside each row")]
fn a_column_cannot_leave_its_rows() {
    Input::column(&[Box::new(1_u64), Box::new(2)], |row| &**row);
}
