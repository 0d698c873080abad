use linkrank::stages::{self, InLinks};
use linkrank::{
    Context, CooOrder, Csr, ElementType, Entries, Graph, IdMap, IdOrder, Ids, Input, Layout, Links,
    Model, Output, Result, StakeBasis, Strings,
};

on_each_device!(ids, csr, stages_make_a_ranking, division, layouts);

fn ids(context: &Context) -> Result<()> {
    let (from, to) = (Strings::from_iter(["y", "é"]), Strings::from_iter(["", "y"]));
    let (mut sources, mut targets, order) = ([0; 2], [0; 2], IdOrder::FirstAppearance);
    let map = IdMap::new(context, order, &from, &to, &mut sources, &mut targets, None)?;
    assert_eq!((sources, targets), ([0, 2], [1, 0]));
    let (new, order) = (Ids::packed(&[0, 1, 2], b"ba"), IdOrder::Ascending);
    let more = map.extend(order, new, Ids::NONE, Output::NONE, Output::NONE, None)?;
    assert_eq!(more.strings(Input::NONE)?, Strings::from_iter(["y", "", "é", "a", "b"]));
    assert_eq!(map.numbers(&more.strings(&[2, 3])?)?, [Some(2), None]);
    assert!(map.integers::<u64>(Input::NONE).is_err());

    let map = IdMap::new(context, order, &[9, -5], Ids::NONE, Output::NONE, Output::NONE, None)?;
    assert_eq!(map.integers::<i64>(Input::NONE)?, [-5, 9]);
    Ok(())
}

fn check(matrix: Result<Csr>, expected: [&[i32]; 3]) -> Result<()> {
    let [mut indptr, mut indices, mut ids] = expected.map(|array| vec![-1; array.len()]);
    matrix?.copy_arrays(&mut indptr, &mut indices, &mut ids)?;
    assert_eq!([indptr, indices, ids], expected);
    Ok(())
}

fn csr(context: &Context) -> Result<()> {
    let (indptr, mut indices) = ([0, 3, 3, 5], [2, 0, 2, 3, 1]);
    let m = Csr::new(context, (3, 4), &indptr, &indices, Input::NONE)?;
    let info = m.info()?;
    assert_eq!((info.index_type, info.shape, info.sorted), (ElementType::I32, (3, 4), false));
    assert!(m.has_duplicate()?);
    assert_eq!(m.row(2)?, (vec![3, 1], vec![3, 4]));
    assert_eq!(m.contains(&[0], &[0, 1, 2])?, [true, false, true]);
    assert_eq!(m.find(&[0, 2, 1], &[2, 1, 1])?, [0, 4, -1]);
    let both = Entries { rows: vec![0, 0], columns: vec![2, 2], ids: vec![0, 2] };
    assert_eq!(m.find_all(&[0], &[2])?, both);
    let mut rows = [0; 5];
    let coo = m.copy_coo(CooOrder::Storage, &mut rows, Output::NONE, Output::NONE)?;
    assert_eq!((rows, coo.rows_sorted, coo.columns_sorted), ([0, 0, 0, 2, 2], true, false));

    check(m.transpose(), [&[0, 1, 2, 4, 5], &[0, 2, 0, 0, 2], &[1, 4, 0, 2, 3]])?;
    check(m.sorted(), [&indptr, &[0, 2, 2, 1, 3], &[1, 0, 2, 4, 3]])?;
    check(m.slice_range(1..3), [&[0, 0, 2], &[3, 1], &[3, 4]])?;
    check(m.slice_rows(&[2, 2]), [&[0, 2, 4], &[3, 1, 3, 1], &[3, 4, 3, 4]])?;
    check(m.slice(&[2, 0], &[1, 2]), [&[0, 1, 3], &[0, 1, 1], &[4, 0, 2]])?;
    let reordered = m.reorder(&[2, 0, 1], &[3, 2, 1, 0]);
    check(reordered, [&[0, 0, 2, 5], &[0, 2, 1, 3, 1], &[3, 4, 0, 1, 2]])?;
    let listed = Csr::from_coo(context, (3, 4), &[2, 0], &[1, 3], Input::NONE);
    check(listed, [&[0, 1, 1, 2], &[3, 1], &[1, 0]])?;
    Csr::sort_in_place(context, (3, 4), &indptr, &mut indices, Output::NONE)?;
    assert_eq!(indices, [0, 2, 2, 1, 3]);
    Ok(())
}

fn stages_make_a_ranking(context: &Context) -> Result<()> {
    let (counts, sources, accounts, stakes) = (&[0, 3, 1], &[0, 0, 2, 0], &[0, 1, 0, 1], &[1, 3]);
    let [mut starts, mut out_stakes, mut pair_counts, mut pair_sources] = [[0; 3]; 4];
    let [mut weights, mut after, mut shares] = [[0.0; 3]; 3];
    assert_eq!(stages::starts(context, counts, &mut starts)?, 4);
    stages::out_stakes(context, &[3, 0, 1], &[0, 1, 1, 0], stakes, &mut out_stakes)?;
    stages::pair_counts(context, counts, sources, &mut pair_counts)?;
    let links =
        InLinks { counts: counts.into(), sources: sources.into(), accounts: accounts.into() };
    stages::pairs(context, links, stakes, &out_stakes, &mut pair_sources, &mut weights)?;
    assert_eq!([starts, out_stakes, pair_counts], [[0, 0, 3], [7, 0, 1], [0, 2, 1]]);
    assert_eq!((pair_sources, weights), ([0, 2, 0], [4.0 / 7.0, 1.0, 3.0 / 7.0]));

    let graph = Graph::new(context, Links::with_accounts(sources, &[1, 1, 1, 2], accounts), None)?;
    let mut request = crate::request(context, Model::Cyber, |options| {
        options.damping = 0.25;
        options.max_iterations = 1;
    });
    request.set_stakes(stakes, StakeBasis::PerLink)?;
    let (ranking, start) = (graph.rank(&request, None)?, &[0.25; 3]);
    stages::iterate(context, &pair_counts, &pair_sources, &weights, 0.25, start, &mut after)?;
    assert_eq!(ranking.ranks::<f64>()?, after);
    assert_eq!(stages::largest_difference(context, start, &after)?, ranking.info()?.change);
    let matrix = Csr::from_graph(&graph, Some(&request), ElementType::I64, &mut shares);
    assert_eq!(shares, weights);
    check(matrix, [&[0, 0, 2, 3], &pair_sources, &[0, 1, 2]])
}

fn division(context: &Context) -> Result<()> {
    let (mut quotients, mut remainders, mut rest) = ([0; 2], [0; 2], [0_u64]);
    linkrank::divide_signed(context, -3, &[7, -7], &mut quotients, &mut remainders)?;
    linkrank::divide_unsigned(context, 1 << 63, &[(1_u64 << 63) + 5], Output::NONE, &mut rest)?;
    assert_eq!((quotients, remainders, rest), ([-2, 2], [1, -1], [5]));
    Ok(())
}

fn layouts(context: &Context) -> Result<()> {
    let info = Layout::from_tag(ElementType::F32, &[17, 20, 3, 3], "ABcd16a16b")?.info()?;
    assert_eq!((info.bytes, info.strides), (36864, vec![4608, 2304, 768, 256]));
    assert_eq!((info.block_sizes, info.block_dims), (vec![16, 16], vec![0, 1]));
    let by_row = Layout::from_strides(ElementType::I32, &[2, 3], None)?;
    let by_column = Layout::from_tag(ElementType::I32, &[2, 3], "ba")?;
    assert_ne!(by_row, by_column);
    assert_eq!(by_column, Layout::from_strides(ElementType::I32, &[2, 3], Some(&[1, 2]))?);
    let mut moved = [0; 6];
    by_row.copy(context, &[1, 2, 3, 4, 5, 6], &by_column, &mut moved)?;
    assert_eq!(moved, [1, 4, 2, 5, 3, 6]);
    Ok(())
}
