//! The graphs that the shared vectors were recorded on.

pub struct Workload {
    pub vertices: u64,
    /// Distinct (source, target, account).
    pub links: Vec<[u64; 3]>,
    pub stakes: Vec<u64>,
}

fn split_mix(x: u64) -> u64 {
    let x = x.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let x = (x ^ (x >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let x = (x ^ (x >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    x ^ (x >> 31)
}

/// A number of so many bits: uniform, or with most draws on a few values.
fn pick(word: u64, bits: u64, skewed: bool) -> u64 {
    (word >> (64 - bits)) >> if skewed { (word & 0xFFFF) % bits } else { 0 }
}

pub fn build(name: &str) -> Workload {
    let (bits, draws, seed): (u64, u64, u64) = match name {
        "chain-12" => (12, 6_000, 1),
        "chain-18" => (18, 300_000, 2),
        "hub-16" => (16, 2 << 16, 5),
        "rmat-14" => (14, 16 << 14, 7),
        _ => panic!("no recipe for {name}"),
    };
    let word = |stream: u64, i| split_mix(split_mix(i).wrapping_add(seed * 1000 + stream));
    let scatter = |vertex: u64| {
        let vertex = (vertex * 0x9E37_79B1 + 12345) % (1 << bits);
        (vertex ^ (vertex >> (bits / 2))) * 0x85EB_CA6B % (1 << bits)
    };
    let link = |i: u64| {
        let mut account = pick(word(2, i), 16, true);
        let (source, target) = if name.starts_with("chain") {
            account *= u64::from(word(5, i) % 4 == 0);
            (pick(word(0, i), bits, i % 4 == 0), pick(word(1, i), bits, i % 3 == 0))
        } else if name.starts_with("hub") {
            (i / 2, i % 2 * pick(word(1, i), bits, false))
        } else {
            (0..bits).fold((0, 0), |(source, target), level| {
                let odds = word(10 + level, i) % 100;
                let quadrant = [57, 76, 95].partition_point(|&edge| edge <= odds) as u64;
                (source * 2 + quadrant / 2, target * 2 + quadrant % 2)
            })
        };
        [scatter(source), scatter(target), account]
    };
    let stake = |account: u64| match account % 8 {
        7 => 0,
        _ => ((pick(word(3, account), 16, true) + 1) << 24) + pick(word(4, account), 24, false),
    };

    let mut links: Vec<_> = (0..draws).map(link).collect();
    links.sort_unstable();
    links.dedup();
    Workload { vertices: (1 << bits) + 1001, links, stakes: (0..1 << 16).map(stake).collect() }
}
