//! The two kinds of cell that pack several things into one number.

/// A fighter's row starts with `hp`, and this cell holds its [`Identity`].
pub(crate) const IDENTITY: usize = 1;
pub(crate) const MAX_TURNS: u32 = 1_000_000;

/// A fighter's kind, and its number among namesakes or 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Identity(pub(crate) i32);

impl Identity {
    pub(crate) fn new(kind: usize, number: usize) -> Self {
        Self((kind << 8 | number) as i32)
    }

    #[inline]
    pub(crate) fn kind(self) -> usize {
        (self.0 as u32 >> 8) as usize
    }

    #[inline]
    pub(crate) fn number(self) -> u8 {
        self.0 as u8
    }
}

/// The cell of one status of one fighter: the stacks, three flags and the turns left. It is 0 if the fighter lacks it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct StatusSlot(pub(crate) i32);

impl StatusSlot {
    const FRESH: i32 = 1 << 8;
    const PERMANENT: i32 = 1 << 9;
    const RUN_OUT: i32 = 1 << 30;
    pub(crate) const TRAIT: Self = Self(Self::PERMANENT | 1);

    /// A status that lasts for ever has 0 turns.
    pub(crate) fn new(stacks: i32, turns: u32) -> Self {
        Self((turns << 10) as i32 | i32::from(stacks as u8))
    }

    #[inline]
    pub(crate) fn is_held(self) -> bool {
        self.0 != 0
    }

    #[inline]
    pub(crate) fn stacks(self) -> i32 {
        (self.0 as i8).into()
    }

    pub(crate) fn turns(self) -> u32 {
        (self.0 & !Self::RUN_OUT) as u32 >> 10
    }

    /// The same status with no time left, and yet to end.
    pub(crate) fn run_out(self) -> Self {
        Self(Self::new(self.stacks(), 0).0 | Self::RUN_OUT)
    }

    pub(crate) fn has_run_out(self) -> bool {
        self.0 & Self::RUN_OUT != 0
    }

    pub(crate) fn is_trait(self) -> bool {
        self.0 & Self::PERMANENT != 0
    }

    /// Whether it was given in its bearer's present turn.
    pub(crate) fn is_fresh(self) -> bool {
        self.0 & Self::FRESH != 0
    }

    #[inline]
    pub(crate) fn with_freshness(self, is_fresh: bool) -> Self {
        Self(if is_fresh { self.0 | Self::FRESH } else { self.0 & !Self::FRESH })
    }
}
