//! Scripts as flat lists of instructions, so that one number says where a paused script goes on.

use crate::arithmetic::Assignment;
use crate::code::{Block, Command, Expr, FieldId, Group, Op, Subject};
use std::sync::Arc;

/// The index of a script among those of the rulebook.
pub(crate) type ScriptId = usize;

#[derive(Clone, Debug)]
pub(crate) struct Script {
    /// What it was assembled from.
    pub(crate) tree: Arc<Block>,
    pub(crate) code: Arc<[Instruction]>,
    pub(crate) variables: usize,
    /// The most steps that one run of it may take.
    pub(crate) steps: u64,
}

/// The last number of a jump is the index of the instruction that it goes to.
#[derive(Clone, Debug)]
#[repr(u8)]
pub(crate) enum Instruction {
    Variable(usize, Assignment, Expr),
    Field(Subject, FieldId, Assignment, Expr),
    Shared(usize, Assignment, Expr),
    Say(usize, Box<[Expr]>),
    Command(Command, Box<[Expr]>),
    Jump(usize),
    JumpUnless(Expr, usize),
    /// Rolls a die with bands of these widths, and jumps by the band.
    Switch(Box<[u32]>, Box<[usize]>),
    /// Takes 1 off the variable, or jumps if it is used up.
    CountDown(usize, usize),
    /// Moves the variable on to the place of the group's next fighter, or jumps if there is none.
    NextFighter(usize, Group, usize),
    Stop,
}

impl Script {
    pub(crate) fn new(tree: Arc<Block>, variables: usize, steps: u64) -> Self {
        let mut assembler = Assembler { code: Vec::new(), result: None, returns: Vec::new() };
        assembler.call(None, &tree);
        let mut code = assembler.code;
        let end = code.len();
        for instruction in code.iter_mut().filter(|it| matches!(it, Instruction::Jump(to) if *to == end)) {
            *instruction = Instruction::Stop;
        }
        Self { tree, code: code.into(), variables, steps }
    }
}

struct Assembler {
    code: Vec<Instruction>,
    /// The variable that takes the result of the innermost call, and the jumps that leave that call.
    result: Option<usize>,
    returns: Vec<usize>,
}

impl Assembler {
    /// Gives its index, so that a jump can be landed later.
    fn emit(&mut self, instruction: Instruction) -> usize {
        self.code.push(instruction);
        self.code.len() - 1
    }

    fn set(&mut self, variable: usize, value: Expr) {
        self.emit(Instruction::Variable(variable, Assignment::Set, value));
    }

    /// Makes these jumps go to the next instruction.
    fn land(&mut self, jumps: impl IntoIterator<Item = usize>) {
        use Instruction::{CountDown, Jump, JumpUnless, NextFighter};
        let here = self.code.len();
        for jump in jumps {
            if let Jump(to) | JumpUnless(_, to) | CountDown(_, to) | NextFighter(.., to) =
                &mut self.code[jump]
            {
                *to = here;
            }
        }
    }

    fn call(&mut self, result: Option<usize>, body: &[Op]) {
        let (outer_result, outer_returns) = (self.result, std::mem::take(&mut self.returns));
        self.result = result;
        result.into_iter().for_each(|result| self.set(result, Expr::Number(0.0)));
        self.block(body);
        let returns = std::mem::replace(&mut self.returns, outer_returns);
        self.land(returns);
        self.result = outer_result;
    }

    fn block(&mut self, block: &[Op]) {
        block.iter().for_each(|op| self.op(op));
    }

    fn op(&mut self, op: &Op) {
        let plain = match op {
            Op::Let(variable, value) => Instruction::Variable(*variable, Assignment::Set, value.clone()),
            Op::Variable(variable, how, value) => Instruction::Variable(*variable, *how, value.clone()),
            Op::Field(who, field, how, value) => Instruction::Field(*who, *field, *how, value.clone()),
            Op::Shared(shared, how, value) => Instruction::Shared(*shared, *how, value.clone()),
            Op::Say(line, numbers) => Instruction::Say(*line, numbers[..].into()),
            Op::Command(command, arguments) => Instruction::Command(*command, arguments[..].into()),
            Op::If(branches, otherwise) => return self.branches(branches, otherwise),
            Op::Switch(widths, cases) => return self.switch(widths, cases),
            Op::Call(result, body) => return self.call(Some(*result), body),
            Op::Repeat(counter, times, body) => {
                self.set(*counter, times.clone());
                return self.repeat(Instruction::CountDown(*counter, 0), body);
            }
            Op::For(variable, group, body) => {
                self.set(*variable, Expr::Number(-1.0));
                return self.repeat(Instruction::NextFighter(*variable, *group, 0), body);
            }
            Op::Return(value) => {
                self.result.into_iter().for_each(|result| self.set(result, value.clone()));
                self.returns.push(self.code.len());
                Instruction::Jump(0)
            }
        };
        self.emit(plain);
    }

    fn repeat(&mut self, head: Instruction, body: &[Op]) {
        let head = self.emit(head);
        self.block(body);
        self.emit(Instruction::Jump(head));
        self.land([head]);
    }

    fn branches(&mut self, branches: &[(Expr, Block)], otherwise: &[Op]) {
        let mut exits = Vec::new();
        for (condition, block) in branches {
            let test = self.emit(Instruction::JumpUnless(condition.clone(), 0));
            self.block(block);
            exits.push(self.emit(Instruction::Jump(0)));
            self.land([test]);
        }
        self.block(otherwise);
        self.land(exits);
    }

    fn switch(&mut self, widths: &[u32], cases: &[Block]) {
        let (switch, mut starts, mut exits) = (self.emit(Instruction::Stop), Vec::new(), Vec::new());
        for case in cases {
            starts.push(self.code.len());
            self.block(case);
            exits.push(self.emit(Instruction::Jump(0)));
        }
        self.code[switch] = Instruction::Switch(widths.into(), starts.into());
        self.land(exits);
    }
}
