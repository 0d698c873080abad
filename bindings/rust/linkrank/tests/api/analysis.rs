use linkrank::{Context, Graph, Input, Links, Model, Result};

use crate::request;

on_each_device!(centralities_of_an_undirected_path, tops_and_explanations);

fn centralities_of_an_undirected_path(context: &Context) -> Result<()> {
    let path = Graph::new(context, Links::plain(&[0, 1], &[1, 2]).undirected(), None)?;
    assert!(path.info()?.undirected);
    let cases = [(Model::Eigenvector, 0.5), (Model::Katz, 3.0 / 34f64.sqrt()), (Model::Hubs, 0.25)];
    for (model, first) in cases {
        let ranking = path.rank(&request(context, model, |options| options.alpha = 0.5), None)?;
        assert!((ranking.ranks::<f64>()?[0] - first).abs() < 1e-7, "{model:?}");
        assert!(ranking.info()?.divisor > 0.0);
    }
    Ok(())
}

fn tops_and_explanations(context: &Context) -> Result<()> {
    let graph = Graph::new(context, Links::plain(&[0], &[1]), None)?;
    let mut request = request(context, Model::PageRank, |options| options.damping = 0.5);
    request.set_dangling(&[1], Input::NONE)?;
    request.add_seeds(&[0], Input::NONE)?;
    let why = graph.rank(&request, None)?.explain(&graph, &request, 1, None)?;
    assert_eq!((why.rank, why.teleported, why.from_dangling), (0.5, 0.0, 0.25));
    assert_eq!((why.sources, why.parts), (vec![0], vec![0.25]));
    request.add_seeds(&[1], Input::NONE)?;
    let tops = graph.rank_batch_top(&request, 9, None)?;
    let seen: Vec<_> =
        tops.iter().map(|top| (&top.vertices[..], top.ranks[0], top.iterations)).collect();
    assert_eq!(seen, [(&[0, 1][..], 0.5, 2), (&[1, 0], 1.0, 1)]);
    assert!(tops.iter().all(|top| top.converged && top.change == 0.0));
    Ok(())
}
