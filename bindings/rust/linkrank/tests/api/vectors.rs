use std::io::Write;
use std::process::{Command, Stdio};

use linkrank::{
    Context, Graph, Input, Links, Model, Output, Ranking, Request, Result, StakeBasis, Tree,
};

use crate::json::Json;
use crate::workload::{self, Workload};

on_each_device!(golden, pagerank, merkle);

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect::<Vec<_>>().concat()
}

fn digest(ranks: &[f64]) -> String {
    let bytes: Vec<u8> = ranks.iter().flat_map(|rank| rank.to_le_bytes()).collect();
    let mut tool =
        Command::new("sha256sum").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    tool.stdin.take().unwrap().write_all(&bytes).unwrap();
    String::from_utf8_lossy(&tool.wait_with_output().unwrap().stdout[..64]).into_owned()
}

fn columns(w: &Workload) -> [Input<'_>; 3] {
    [0, 1, 2].map(|index| Input::column(&w.links, |link| &link[index]))
}

fn request_of(context: &Context, model: Model, row: &Json) -> Request {
    crate::request(context, model, |options| {
        options.damping = row["damping"].value();
        options.tolerance = row["tolerance"].value();
    })
}

fn check(context: &Context, ranking: &Ranking, row: &Json) -> Result<()> {
    assert_eq!(ranking.info()?.device, context.info()?.device);
    assert_eq!(ranking.info()?.iterations, row["iterations"].value());
    assert_eq!(digest(&ranking.ranks()?), row["rank_sha256"].text);
    let root = Tree::from_ranking(ranking, &Default::default(), None)?.info()?.root;
    assert_eq!(hex(&root), row["merkle_root"].text);
    Ok(())
}

fn golden(context: &Context) -> Result<()> {
    let rows = Json::read("golden.json");
    let small: Vec<_> =
        rows.items().filter(|row| row["links"].value::<u64>() < 1_000_000).collect();
    assert_eq!(small.len(), 8);
    for row in small {
        let w = workload::build(&row["workload"].text);
        let [sources, targets, accounts] = columns(&w);
        let links = Links::with_accounts(sources, targets, accounts).vertex_count(w.vertices);
        let graph = Graph::new(context, links, None)?;
        let mut request = request_of(context, Model::Cyber, row);
        request.set_stakes(&w.stakes, StakeBasis::PerAccount)?;
        let ranking = graph.rank(&request, None)?;
        check(context, &ranking, row)?;

        let mut karma = vec![0.0; w.stakes.len()];
        let total =
            graph.entropy(&request, &ranking, Output::NONE, Output::NONE, &mut karma, None)?;
        for (found, key) in [(total, "entropy_sum"), (karma.iter().sum(), "karma_sum")] {
            assert!((found / row[key].value::<f64>() - 1.0).abs() <= 1e-9, "{key} is {found}");
        }
    }
    Ok(())
}

fn pagerank(context: &Context) -> Result<()> {
    for row in Json::read("pagerank.json").items() {
        let w = workload::build(&row["workload"].text);
        let [sources, targets, accounts] = columns(&w);
        let integers: Vec<u64> = w.links.iter().map(|link| link[2] + 1).collect();
        let doubles: Vec<f64> = integers.iter().map(|&weight| weight as f64 / 10.0).collect();
        let mut request = request_of(context, Model::PageRank, row);
        let links = match row["weights"].text.as_str() {
            "none" => Links::plain(sources, targets),
            "integer" => Links::with_weights(sources, targets, &integers),
            "double" => Links::with_weights(sources, targets, &doubles),
            _ => {
                request.set_stakes(&w.stakes, StakeBasis::PerAccount)?;
                Links::with_accounts(sources, targets, accounts)
            }
        };
        let seeds: Vec<u32> = row["seeds"].items().map(Json::value).collect();
        let weights: Vec<f64> = row["seed_weights"].items().map(Json::value).collect();
        if !seeds.is_empty() {
            request.add_seeds(&seeds, &weights)?;
        }
        let graph = Graph::new(context, links.vertex_count(w.vertices), None)?;
        check(context, &graph.rank(&request, None)?, row)?;
    }
    Ok(())
}

fn merkle(context: &Context) -> Result<()> {
    for row in Json::read("merkle.json").items() {
        let count: u64 = row["leaves"].value();
        let leaves: Vec<u64> = (0..count).map(|i| i * i * 1_000_003 + 7).collect();
        let tree = Tree::new(context, &leaves, &Default::default(), None)?;
        let root = tree.info()?.root;
        assert_eq!(hex(&root), row["root"].text);
        assert_eq!(hex(&tree.export()?), row["subtree_roots"].text);
        let imported = Tree::import(context, &tree.export()?, &Default::default())?;
        assert_eq!(imported.append_zeros(3)?.info()?, tree.append(&[0; 3], None)?.info()?);

        for (index, steps) in &row["proofs"].members {
            let index = index.parse().unwrap();
            let mut proof = tree.prove(index)?;
            assert_eq!(proof.hashes.len(), steps.members.len());
            for (level, step) in steps.items().enumerate() {
                assert_eq!(hex(&proof.hashes[level]), step["hash"].text);
                assert_eq!((proof.left >> level) & 1 == 1, step["left"].value());
            }
            assert!(proof.verify(&root, count, index, &Default::default())?);
            proof.value += 1;
            assert!(!proof.verify(&root, count, index, &Default::default())?);
        }
    }
    Ok(())
}
