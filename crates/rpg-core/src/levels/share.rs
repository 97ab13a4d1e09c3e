//! XP for a whole party.

/// Splits XP into one share for each member. What does not divide goes to the first ones, a point each.
///
/// ```
/// assert_eq!(rpg_core::share_xp(101, 3).collect::<Vec<_>>(), [34, 34, 33]);
/// ```
#[inline]
pub fn share_xp(xp: u64, members: usize) -> impl ExactSizeIterator<Item = u64> + Clone {
    let among = members.max(1) as u64;
    let (share, spare) = (xp / among, xp % among);
    (0..members).map(move |member| share + u64::from((member as u64) < spare))
}
