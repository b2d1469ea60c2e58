//! Chance that a seed repeats, in every release and after a save.

/// Steele, Lea and Flood's SplitMix64, whose whole state is one number.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Dice(pub(crate) u64);

impl Dice {
    pub(crate) fn roll(&mut self) -> u32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mix =
            |bits: u64, (shift, factor): (u32, u64)| (bits ^ (bits >> shift)).wrapping_mul(factor);
        let rounds = [(30, 0xbf58_476d_1ce4_e5b9), (27, 0x94d0_49bb_1331_11eb)];
        (rounds.into_iter().fold(self.0, mix) >> 32) as u32
    }

    /// When an entrant finishes the race that `roll` decides. Its chance to be the first of any
    /// group is its share of their weights (Efraimidis and Spirakis, 2006).
    pub(crate) fn finish(roll: u32, entrant: usize, weight: f64) -> f64 {
        let luck = Self(u64::from(roll) << 32 | entrant as u64).roll();
        -((f64::from(luck) + 0.5) / 2_f64.powi(32)).ln() / weight
    }
}
