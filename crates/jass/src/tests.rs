//! Scripts in, and what they print or are told out.

mod checking;
mod language;
mod limits;
mod locally;
mod natives;
mod threads;

use std::{sync::Arc, time::Duration};

use crate::{Call, Cause, Handle, Host, Program, Source, Value, Vm, compile};

const TICK: Duration = Duration::from_millis(50);
const HOST_NATIVES: [&str; 7] =
    ["Say", "Make", "Unmake", "Listen", "Subject", "Thrice", "GetLocalPlayer"];
const LIBRARY: &str = "
type thing extends handle
type boolexpr extends handle
type conditionfunc extends boolexpr
type filterfunc extends boolexpr
type event extends handle
type eventid extends handle
type gamecache extends handle
type hashtable extends handle
type limitop extends handle
type timer extends handle
type trigger extends handle
type triggeraction extends handle
type triggercondition extends handle
native Say takes string text returns nothing
native Make takes nothing returns thing
native Unmake takes thing it returns nothing
native Listen takes trigger it returns event
native Subject takes nothing returns integer
native Thrice takes boolexpr filter, code action returns nothing
native GetLocalPlayer takes nothing returns thing
native Absent takes nothing returns integer
native ConvertLimitOp takes integer number returns limitop
native SaveThingHandle takes hashtable table, integer a, integer b, thing it returns boolean
native LoadThingHandle takes hashtable table, integer a, integer b returns thing
";

/// With a declaration of each of the machine's own natives.
fn library() -> Source {
    let declare = |name: &str| {
        let (takes, returns) = crate::natives::signature(name).unwrap();
        let takes: Vec<_> = takes.zip(0..).map(|(ty, index)| format!("{ty} p{index}")).collect();
        let takes = takes.join(",");
        let [takes, returns] =
            [&*takes, returns].map(|it| if it.is_empty() { "nothing" } else { it });
        format!("native {name} takes {takes} returns {returns}\n")
    };
    let own: String = crate::natives::names().map(declare).collect();
    Source::new("common.j", LIBRARY.to_owned() + &own)
}

/// To keep the tests short, `;` ends a line, and `def f` starts a function of nothing.
fn script(text: &str) -> Source {
    let line = |line: &str| match line.trim().strip_prefix("def ") {
        Some(name) if name.contains(' ') => {
            format!("function {}", name.replace(' ', " takes nothing returns "))
        }
        Some(name) => format!("function {name} takes nothing returns nothing"),
        None if line.trim() == "end" => "endfunction".into(),
        None => line.trim().into(),
    };
    Source::new("map.j", text.split([';', '\n']).map(line).collect::<Vec<_>>().join("\n"))
}

fn program(text: &str) -> Arc<Program> {
    compile(&[library(), script(text)]).unwrap_or_else(|errors| panic!("{errors}")).into()
}

#[derive(Clone, Default)]
struct World {
    said: Vec<String>,
    listening: Vec<Handle>,
    made: Vec<Handle>,
}

impl Host for World {
    fn viewer(&mut self, place: usize) -> Option<Handle> {
        self.made.get(place).copied()
    }

    fn call(&mut self, native: usize, call: &mut Call) -> Result<Value, Cause> {
        match HOST_NATIVES[native] {
            "Say" => self.said.push(String::from_utf8_lossy(&call.string(0)).into()),
            "Make" => {
                self.made.push(call.vm.new_handle()?);
                return Ok(self.made.last().copied().into());
            }
            "Unmake" => call.vm.release(call.handle(0)),
            "Listen" => {
                self.listening.push(call.handle(0));
                return Ok(call.vm.new_event(call.handle(0))?.into());
            }
            "Thrice" => {
                for subject in 1..=3 {
                    let responses = [("Subject", subject.into())];
                    if call.vm.test(self, call.handle(0), &responses) {
                        call.vm.call(self, call.code(1), &responses);
                    }
                }
            }
            response => return Ok(call.vm.response(response)),
        }
        Ok(Value::Null)
    }
}

struct Game {
    vm: Vm,
    world: World,
}

impl Game {
    fn start(text: &str) -> Game {
        Game::start_with(text, |_| {})
    }

    fn start_with(text: &str, prepare: impl FnOnce(&mut Vm)) -> Game {
        let (mut vm, mut world) = (Vm::new(program(text), &HOST_NATIVES, 1), World::default());
        prepare(&mut vm);
        vm.initialise(&mut world);
        vm.spawn(&mut world, vm.program().function("main").unwrap(), &[]);
        Game { vm, world }
    }

    fn saved(&self) -> Vec<u8> {
        postcard::to_stdvec(self.vm.state()).unwrap()
    }

    /// Before each tick it is saved and loaded as a twin, which must do just the same.
    fn play(mut self, ticks: u32) -> Game {
        for tick in 0..ticks {
            let state = rmp_serde::from_slice(&rmp_serde::to_vec_named(self.vm.state()).unwrap());
            let vm = Vm::restore(self.vm.program().clone(), &HOST_NATIVES, state.unwrap()).unwrap();
            let mut twin = Game { vm, world: self.world.clone() };
            twin.vm.limits = self.vm.limits;
            for game in [&mut self, &mut twin] {
                game.vm.advance(&mut game.world, TICK);
            }
            assert!(self.saved() == twin.saved(), "the twins part in tick {tick}");
            assert_eq!(self.world.said, twin.world.said);
        }
        self
    }

    /// What was said, and then what went wrong.
    fn account(mut self) -> String {
        let faults = self.vm.take_faults().into_iter().map(|fault| format!("[{}]", fault.cause));
        self.world.said.into_iter().chain(faults).collect::<Vec<_>>().join(" ")
    }
}

fn run(text: &str) -> String {
    Game::start(text).account()
}

/// Each case is an expression and what it prints as, by way of the given function.
fn assert_values(to_string: &str, cases: &[(&str, &str)]) {
    let truth = "function B2S takes boolean b returns string
        if b then; return \"true\"; endif; return \"false\"; end";
    let says: String =
        cases.iter().map(|(it, _)| format!("call Say({to_string}({it}));")).collect();
    let said = Game::start(&format!("{truth}; def main; {says} end")).world.said;
    let found: Vec<_> = cases.iter().zip(&said).map(|((case, _), said)| (*case, &**said)).collect();
    assert_eq!(found, cases);
}
