use std::io::Write;
use std::process::{Command, Stdio};

use linkrank::{
    Commitment, CommitmentOptions, CommitmentScheme, Context, Graph, IdMap, IdOrder, Ids, Input,
    Links, Model, Output, Ranking, ReceiptOptions, Request, Result, StakeBasis, Strings, Tree,
};

use crate::json::{vector_file, Json};
use crate::workload::{self, Workload};

on_each_device!(golden, pagerank, merkle, commitments, receipt);

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect::<Vec<_>>().concat()
}

fn digest(ranks: &[f64]) -> String {
    sha256(&ranks.iter().flat_map(|rank| rank.to_le_bytes()).collect::<Vec<_>>())
}

fn sha256(bytes: &[u8]) -> String {
    let mut tool =
        Command::new("sha256sum").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    tool.stdin.take().unwrap().write_all(bytes).unwrap();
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

/// Entry `i` of commitments.json, and the scheme for its type.
fn sample_id(id_type: &str, i: usize) -> (String, CommitmentScheme) {
    let digits = sha256(i.to_string().as_bytes());
    match id_type {
        "address" => (format!("0x{}", &digits[..40]), CommitmentScheme::OpenZeppelinAddress),
        "bytes32" => (format!("0x{digits}"), CommitmentScheme::OpenZeppelinBytes32),
        "uint256" => ((3 * i + 1).to_string(), CommitmentScheme::OpenZeppelinUint256),
        _ => (format!("{i}{}", &digits[..i]), CommitmentScheme::OpenZeppelinString),
    }
}

fn commitments(context: &Context) -> Result<()> {
    let map_of = |ids: &Strings| {
        let order = IdOrder::FirstAppearance;
        IdMap::new(context, order, ids, Ids::NONE, Output::NONE, Output::NONE, None)
    };
    let rows = Json::read("commitments.json");
    let rows: Vec<_> = rows.items().filter(|row| row["count"].text == "7").collect();
    assert_eq!(rows.len(), 4);
    for row in rows {
        let map = map_of(&(0..7).map(|i| sample_id(&row["ids"].text, i).0).collect())?;
        let values: Vec<u64> = (0..7).map(|i| i * i * 1000003 + 7).collect();
        let (id, typed) = sample_id(&row["ids"].text, 5);
        for (key, scheme) in [("rfc6962", CommitmentScheme::Rfc6962), ("openzeppelin", typed)] {
            let options = &CommitmentOptions::new(scheme);
            let commitment = Commitment::new(&map, &values, options, None)?;
            let (info, mut proof) = (commitment.info()?, commitment.prove(&id)?);
            assert_eq!((info.scheme, info.leaves, &hex(&info.root)), (scheme, 7, &row[key].text));
            assert_eq!((proof.index, proof.value), (5, values[5]));
            assert!(proof.verify(&info.root, 7, &id, options)?);
            proof.value += 1;
            assert!(!proof.verify(&info.root, 7, &id, options)?);
        }
    }

    let request = crate::request(context, Model::PageRank, |_| ());
    let ranking = crate::small_graph(context).rank(&request, None)?;
    let map = map_of(&Strings::from_iter(["a", "b", "c", "d"]))?;
    let commitment = Commitment::from_ranking(&map, &ranking, &Default::default(), None)?;
    assert_eq!(commitment.prove("c")?.value, ranking.ranks::<u64>()?[2]);
    Ok(())
}

fn receipt(context: &Context) -> Result<()> {
    let map_of = |ids: &[&str]| {
        let ids = Strings::from_iter(ids);
        IdMap::new(context, IdOrder::Ascending, &ids, Ids::NONE, Output::NONE, Output::NONE, None)
    };
    let (ids, account_ids) = (map_of(&["alice", "bob", "carol"])?, map_of(&["x", "y"])?);
    let graph = Graph::new(context, Links::with_accounts(&[0, 1], &[1, 2], &[0, 1]), None)?;
    let mut request = crate::request(context, Model::PageRank, |_| ());
    request.set_stakes(&[3, 4], StakeBasis::PerAccount)?;
    request.add_seeds(&[0], Input::NONE)?;
    let ranking = graph.rank(&request, None)?;
    let commitment = Commitment::from_ranking(&ids, &ranking, &Default::default(), None)?;

    let mut options = ReceiptOptions::default();
    (options.ids, options.account_ids) = (Some(&ids), Some(&account_ids));
    options.commitment = Some(&commitment);
    let recorded = vector_file("receipt-1.json");
    assert_eq!(ranking.receipt(&graph, &request, &options, None)?, recorded);
    for (key, digest) in [
        ("ids", ids.digest(None)?),
        ("graph", graph.digest(None)?),
        ("request", request.digest(None)?),
    ] {
        assert!(recorded.contains(&format!(r#""{key}_digest": "{}""#, hex(&digest))));
    }

    assert!(graph.distance_bound(&request, &ranking.lookup::<u64>(&[0, 1, 2])?, None)? < 1e-8);
    assert!(graph.distance_bound(&request, &[0.0, 0.0, 1.0], None)? > 1.0);
    Ok(())
}
