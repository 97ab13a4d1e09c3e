//! Compiles each distinct text of a scenario once.

use super::lowering::{Declarations, Interned, Lowering, Purpose};
use super::named_scripts::named_scripts;
use super::names::{Meaning, Names};
use super::program::{Formula, Hooks, Own, Rates, Script};
use super::source::Source;
use super::tables::tables;
use crate::arithmetic::Binary;
use crate::code::{Audience, Expr, Moment, Subject, Tag, hook_variable};
use crate::scenario::{Checked, Owner, Scenario, Setting, Table, Written};
use crate::syntax::{self, Form};
use std::collections::HashMap;

/// Named scripts are expanded where they are used, so a small file could otherwise ask for gigabytes.
const MAX_NODES: usize = 5_000_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum FormulaKey<'s> {
    /// By its bits.
    Number(u64),
    Text(&'s str, Purpose),
}

/// Who has a table of hooks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Carrier {
    Status,
    RulesOrFight,
}

pub(super) struct Texts<'s> {
    pub(super) scenario: &'s Scenario,
    pub(super) declared: Declarations<'s>,
    pub(super) interned: Interned,
    formulas: HashMap<FormulaKey<'s>, Formula<'s>>,
    scripts: HashMap<(Purpose, Vec<&'s str>), Script<'s>>,
    nodes: usize,
}

impl<'s> Texts<'s> {
    pub(super) fn new(scenario: &'s Scenario) -> Checked<Self> {
        let names = Names::new(scenario)?;
        let declared =
            Declarations { scripts: named_scripts(scenario, &names)?, tables: tables(scenario)?, names };
        let (formulas, scripts) = (HashMap::new(), HashMap::new());
        Ok(Self { scenario, declared, interned: Interned::new(), formulas, scripts, nodes: 0 })
    }

    pub(super) fn names(&self) -> &Names<'s> {
        &self.declared.names
    }

    pub(super) fn formula(&mut self, setting: Setting<'s>, purpose: Purpose) -> Checked<Formula<'s>> {
        let number = if let Written::Switch(is_on) = *setting.value {
            Some(is_on.into())
        } else {
            setting.value.number()
        };
        match (number, setting.value.text()) {
            (Some(number), _) => self.number(setting, number),
            (_, Some(text)) => {
                self.formula_in(Source { owner: setting.owner, field: setting.field, text }, purpose)
            }
            _ => Err(setting.refuse("must be a number, or a formula in quotes such as \"2d6 + 3\"")),
        }
    }

    pub(super) fn optional(
        &mut self,
        setting: Option<Setting<'s>>,
        purpose: Purpose,
    ) -> Checked<Option<Formula<'s>>> {
        setting.map(|setting| self.formula(setting, purpose)).transpose()
    }

    /// A number as the formula of this key.
    pub(super) fn number(
        &mut self,
        Setting { owner, field, .. }: Setting<'s>,
        number: f64,
    ) -> Checked<Formula<'s>> {
        let parse = || Ok(syntax::Formula { form: Form::Number(number), span: 0..0 });
        self.compile(
            FormulaKey::Number(number.to_bits()),
            Source { owner, field, text: "" },
            Purpose::default(),
            parse,
        )
    }

    pub(super) fn formula_in(&mut self, source: Source<'s>, purpose: Purpose) -> Checked<Formula<'s>> {
        let text = source.text;
        self.compile(FormulaKey::Text(text, purpose), source, purpose, || syntax::parse_formula(text))
    }

    fn compile(
        &mut self,
        key: FormulaKey<'s>,
        source: Source<'s>,
        purpose: Purpose,
        parse: impl FnOnce() -> Result<syntax::Formula<'s>, syntax::SyntaxError>,
    ) -> Checked<Formula<'s>> {
        if let Some(known) = self.formulas.get(&key) {
            return Ok(known.at(source));
        }
        let parsed = parse().map_err(|error| source.refuse_syntax(error))?;
        let mut lowering = Lowering::new(&self.declared, &mut self.interned, purpose, source.clone());
        let code = lowering.formula(&parsed)?;
        let (formula, nodes) = (lowering.finish(code), lowering.nodes);
        // Only what the expansion of scripts adds, so that a bestiary of any size passes.
        self.count_nodes(nodes.saturating_sub(source.text.len().max(1)), &source)?;
        self.formulas.insert(key, formula.at(source));
        Ok(formula)
    }

    fn count_nodes(&mut self, nodes: usize, source: &Source<'_>) -> Checked<()> {
        self.nodes += nodes;
        if self.nodes > MAX_NODES {
            return Err(source.refuse(format!(
                "with named scripts expanded, all scripts together pass {MAX_NODES} steps"
            )));
        }
        Ok(())
    }

    /// Compiles one or more texts, each given with its field.
    pub(super) fn script(
        &mut self,
        purpose: Purpose,
        owner: &Owner,
        parts: &[(&'s str, &'s str)],
    ) -> Checked<Script<'s>> {
        let sources: Vec<_> =
            parts.iter().map(|&(field, text)| Source { owner: owner.clone(), field, text }).collect();
        let key = (purpose, parts.iter().map(|(_, text)| *text).collect());
        if !self.scripts.contains_key(&key) {
            let script = self.lower(purpose, &sources)?;
            self.scripts.insert(key.clone(), script);
        }
        let Script { parts, variables } = &self.scripts[&key];
        let parts = parts.iter().zip(sources).map(|(part, source)| part.at(source)).collect();
        Ok(Script { parts, variables: *variables })
    }

    fn lower(&mut self, purpose: Purpose, sources: &[Source<'s>]) -> Checked<Script<'s>> {
        let parse = |source: &Source<'s>| {
            syntax::parse_script(source.text).map_err(|error| source.refuse_syntax(error))
        };
        let blocks: Vec<_> = sources.iter().map(parse).collect::<Checked<_>>()?;
        let mut lowering = Lowering::new(&self.declared, &mut self.interned, purpose, sources[0].clone());
        let mut parts = Vec::new();
        for (source, block) in sources.iter().zip(&blocks) {
            lowering.source = source.clone();
            let before = lowering.place;
            let block = lowering.statements(block)?;
            // Only the variables of the first part stay in scope.
            if !parts.is_empty() {
                lowering.place = before;
            }
            parts.push(lowering.finish(block));
        }
        let Lowering { nodes, variables, source, .. } = lowering;
        self.count_nodes(nodes, &source).map(|()| Script { parts, variables })
    }

    /// The hooks of a table whose other keys are `keys`.
    pub(super) fn hooks(
        &mut self,
        carrier: Carrier,
        at: &Owner,
        table: &'s Table<Written>,
        keys: &[&str],
    ) -> Checked<Hooks<'s>> {
        let mut hooks = Vec::new();
        for (key, written) in table {
            let Some(moment) = self.names().moment(key) else {
                let known: Vec<_> = keys.iter().copied().chain(self.names().moment_keys()).collect();
                return Err(at.refuse_unknown(key, &known));
            };
            if carrier == Carrier::Status && moment.hook.spec().audience == Audience::Members {
                return Err(at.refuse(
                    key,
                    "belongs to a fight or the rules; a status has `start_fight` and `end_fight`",
                ));
            }
            let source =
                (carrier == Carrier::Status).then_some(Subject::Variable(hook_variable::SOURCE as u32));
            let purpose = Purpose { hook: Some(moment.hook), source, ..Purpose::default() };
            let text = at.setting(key, written).text("a script")?;
            hooks.push((moment, self.script(purpose, at, &[(key, text)])?));
        }
        Ok(hooks)
    }

    /// The hook that a key names, which a status must be able to hear.
    pub(super) fn moment_of_a_bearer(
        &self,
        at: &Owner,
        key: &str,
        given: &Option<Written>,
    ) -> Checked<Option<Moment>> {
        let word = |given| {
            let moments = self.names().moment_keys().filter_map(|key| Some((key, self.names().moment(key)?)));
            let heard = moments.filter(|(_, moment)| moment.hook.spec().audience != Audience::Members);
            at.setting(key, given).word(&Vec::from_iter(heard))
        };
        given.as_ref().map(word).transpose()
    }

    pub(super) fn tags(&mut self, list: &Setting<'s>) -> Checked<Vec<Tag>> {
        list.find_each(|tag| self.interned.tag(&self.declared.names, tag))
    }

    /// Adds the rates of a table to `rates`, in place of any for the same tags.
    pub(super) fn add_rates(&mut self, table: &Setting<'s>, rates: &mut Rates) -> Checked<()> {
        for rate in table.fields("{ fire = 2, ice = 0.5 }")?.iter() {
            let tag = self
                .interned
                .tag(&self.declared.names, rate.field)
                .map_err(|problem| rate.refuse(problem))?;
            rates.retain(|(earlier, _)| *earlier != tag);
            rates.push((tag, rate.factor()?));
        }
        Ok(())
    }

    /// Multiplies the formula that an entry has for this name, or else the default, by the scale.
    pub(super) fn scale(
        &self,
        scale: &Setting<'s>,
        index: usize,
        own: &mut Own<'s>,
        defaults: &Own<'s>,
    ) -> Checked<()> {
        let formula =
            own.get(index).or(defaults.get(index)).ok_or_else(|| scale.refuse("has no formula to scale"))?;
        let mut scaled = formula.at(formula.source.clone());
        scaled.code = Expr::clone(&formula.code).then(Binary::Multiply, Expr::Number(scale.factor()?)).into();
        own.set(index, scaled);
        Ok(())
    }

    /// What a key of a fighter or an ability means, if its other `keys` are these.
    pub(super) fn own_number(&self, setting: &Setting<'_>, keys: &[&[&str]]) -> Checked<Meaning> {
        match self.names().get(setting.field) {
            Some(meaning) if meaning.is_of_fighters() => Ok(meaning),
            Some(other) => Err(setting.refuse(format!("is {}, so nobody has its own", other.noun()))),
            None => {
                let near = self.names().suggest_number(setting.field, &keys.concat());
                Err(setting.refuse(format!("is not declared in `pools`, `stats` or `values`{near}")))
            }
        }
    }
}
