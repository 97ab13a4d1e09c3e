//! Dead code elimination by a backward liveness pass: a `let` that nothing reads goes, and its dice with it.
//!
//! Seeds and records depend on which dice are rolled, so this pass must drop no more and no less than it does.

use crate::code::{Block, Op};

/// `live` marks the variables that later statements mention.
pub(super) fn drop_unread(block: &mut Block, live: &mut [bool]) {
    block.reverse();
    block.retain_mut(|op| {
        if matches!(op, Op::Let(variable, _) if !live[*variable]) {
            return false;
        }
        op.blocks_mut().into_iter().for_each(|inner| drop_unread(inner, live));
        op.each_variable(&mut |variable| live[variable] = true);
        true
    });
    block.reverse();
}
