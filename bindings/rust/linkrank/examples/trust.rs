//! EigenTrust: ranks peers by the trust that reaches them from a few trusted seeds.

use linkrank::{
    Context, Error, Graph, IdMap, IdOrder, Input, Links, Model, Request, RequestOptions, Strings,
};

/// Who trusts whom, and how much. The two sybils praise each other, but nobody else trusts them.
const TRUST: [(&str, &str, f64); 8] = [
    ("founder", "auditor", 3.0),
    ("founder", "builder", 1.0),
    ("auditor", "builder", 2.0),
    ("builder", "founder", 1.0),
    ("builder", "newcomer", 0.5),
    ("sybil-1", "sybil-2", 1000.0),
    ("sybil-2", "sybil-1", 1000.0),
    ("sybil-2", "founder", 1.0),
];
const SEEDS: [&str; 1] = ["founder"];

fn main() -> Result<(), Error> {
    let context = Context::new(&Default::default())?;

    let from: Strings = TRUST.iter().map(|link| link.0).collect();
    let to: Strings = TRUST.iter().map(|link| link.1).collect();
    let (mut sources, mut targets) = ([0_u32; TRUST.len()], [0_u32; TRUST.len()]);
    let order = IdOrder::Ascending;
    let peers = IdMap::new(&context, order, &from, &to, &mut sources, &mut targets, None)?;

    let weights = Input::column(&TRUST, |link| &link.2);
    let graph = Graph::new(&context, Links::with_weights(&sources, &targets, weights), None)?;

    let seeds: Vec<u64> =
        peers.numbers(&Strings::from_iter(SEEDS))?.into_iter().flatten().collect();
    let mut request = Request::new(&context, &RequestOptions::new(Model::PageRank))?;
    request.add_seeds(&seeds, Input::NONE)?;

    let page = graph.rank(&request, None)?.top(0, 10)?;
    for (peer, rank) in peers.strings(&page.vertices)?.iter().zip(&page.ranks) {
        println!("{rank:.4} {}", String::from_utf8_lossy(peer));
    }
    Ok(())
}
