//! Each state type is registered once. Save, hash, comparison and inspector all derive from that.

use std::{collections::BTreeMap, fmt::Debug};

use bevy_app::App;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_bytes::ByteBuf;
use twox_hash::XxHash3_64;

use crate::{Ids, Rebuild, SimId, digest::hash_value};

/// All registered state: for each name, MessagePack with named fields.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Snapshot(BTreeMap<String, ByteBuf>);

impl Snapshot {
    /// In the order of their names.
    pub fn sections(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.0.iter().map(|(name, bytes)| (name.as_str(), bytes.as_slice()))
    }

    /// Drops the sections that an earlier snapshot has too, such as the map and the rules.
    pub fn without_repeats(mut self, earlier: &Snapshot) -> Snapshot {
        self.0.retain(|name, bytes| earlier.0.get(name) != Some(bytes));
        self
    }

    /// Undoes [`without_repeats`](Self::without_repeats).
    pub fn completed_by(self, earlier: &Snapshot) -> Snapshot {
        Snapshot(earlier.0.clone().into_iter().chain(self.0).collect())
    }
}

/// A quick copy of all registered state. Another thread can do the slow work of encoding it.
pub struct Capture(Vec<(&'static str, Encoder)>);

type Encoder = Box<dyn FnOnce() -> Vec<u8> + Send>;

impl Capture {
    pub fn encode(self) -> Snapshot {
        Snapshot(self.0.into_iter().map(|(name, encode)| (name.into(), encode().into())).collect())
    }
}

#[derive(Debug, thiserror::Error)]
pub enum SnapshotError {
    #[error("its {0:?} section is missing")]
    Missing(&'static str),
    #[error("it holds {0:?}, which this version does not know")]
    Unknown(String),
    #[error("its {0:?} section is unreadable: {1}")]
    Unreadable(&'static str, String),
}

/// The order in which a load spawns units. It must make no difference, which the twin test checks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SpawnOrder {
    Forward,
    Reverse,
}

#[derive(Clone, Copy)]
struct Entry {
    name: &'static str,
    capture: fn(&World) -> Encoder,
    load: fn(&mut World, &[u8], SpawnOrder) -> Result<(), String>,
    hash: fn(&World) -> u64,
    has_default: fn(&World) -> bool,
    /// Only components have one.
    describe: Option<fn(EntityRef) -> Option<String>>,
}

#[derive(Resource, Default)]
pub struct Registry(Vec<Entry>);

/// What a save holds in place of a constant that it must not copy, such as a retail table.
pub trait Reference: Serialize + DeserializeOwned + Send + 'static {
    fn of(world: &World) -> Self;

    /// Puts what it refers to into a world that is being loaded, or says why it cannot.
    fn resolve(self, world: &mut World) -> Result<(), String>;
}

/// The names given here appear in saves, so they must never change.
pub trait RegisterState {
    fn register_component<T>(&mut self, name: &'static str) -> &mut Self
    where
        T: Component + Clone + Debug + Serialize + DeserializeOwned;

    fn register_resource<T>(&mut self, name: &'static str) -> &mut Self
    where
        T: Resource + Serialize + DeserializeOwned;

    /// Registers a resource, and starts it at its default.
    fn init_saved<T>(&mut self, name: &'static str) -> &mut Self
    where
        T: Resource + Default + Serialize + DeserializeOwned;

    /// A resource that is fixed for the whole match: saved, but left out of the running hash.
    fn register_constant<T>(&mut self, name: &'static str) -> &mut Self
    where
        T: Resource + Clone + Serialize + DeserializeOwned;

    /// Saves a reference in place of the constant of this name.
    fn register_reference<R: Reference>(&mut self, name: &'static str) -> &mut Self;
}

impl RegisterState for App {
    fn register_component<T>(&mut self, name: &'static str) -> &mut App
    where
        T: Component + Clone + Debug + Serialize + DeserializeOwned,
    {
        self.world_mut().register_component::<SimId>();
        self.world_mut().register_component::<T>();
        let entry = Entry {
            name,
            capture: capture_column::<T>,
            load: load_column::<T>,
            hash: hash_column::<T>,
            has_default: |_| true,
            describe: Some(|unit| unit.get::<T>().map(|value| format!("{value:?}"))),
        };
        register(self, entry)
    }

    fn register_resource<T>(&mut self, name: &'static str) -> &mut App
    where
        T: Resource + Serialize + DeserializeOwned,
    {
        register(self, resource_entry::<T>(name))
    }

    fn init_saved<T>(&mut self, name: &'static str) -> &mut App
    where
        T: Resource + Default + Serialize + DeserializeOwned,
    {
        self.init_resource::<T>().register_resource::<T>(name)
    }

    fn register_constant<T>(&mut self, name: &'static str) -> &mut App
    where
        T: Resource + Clone + Serialize + DeserializeOwned,
    {
        let capture = |world: &World| -> Encoder {
            let value = world.resource::<T>().clone();
            Box::new(move || encode(&value))
        };
        register(self, Entry { capture, hash: |_| 0, ..resource_entry::<T>(name) })
    }

    fn register_reference<R: Reference>(&mut self, name: &'static str) -> &mut App {
        let entries = &mut self.world_mut().resource_mut::<Registry>().into_inner().0;
        let entry = entries.iter_mut().find(|entry| entry.name == name).expect("it is a constant");
        entry.capture = |world| {
            let reference = R::of(world);
            Box::new(move || encode(&reference))
        };
        entry.load = |world, bytes, _| decode::<R>(bytes)?.resolve(world);
        self
    }
}

fn register(app: &mut App, entry: Entry) -> &mut App {
    let entries = &mut app.world_mut().resource_mut::<Registry>().into_inner().0;
    assert!(entries.iter().all(|other| other.name != entry.name), "{} is taken", entry.name);
    entries.push(entry);
    app
}

impl Registry {
    pub fn capture(world: &World) -> Capture {
        let section = |entry: &Entry| (entry.name, (entry.capture)(world));
        Capture(world.resource::<Registry>().0.iter().map(section).collect())
    }

    pub fn save(world: &World) -> Snapshot {
        Registry::capture(world).encode()
    }

    /// Fills a world that has its systems but no units yet.
    pub fn load(
        world: &mut World,
        saved: &Snapshot,
        order: SpawnOrder,
    ) -> Result<(), SnapshotError> {
        let entries = world.resource::<Registry>().0.clone();
        if let Some(name) = saved.0.keys().find(|&name| entries.iter().all(|e| e.name != name)) {
            return Err(SnapshotError::Unknown(name.clone()));
        }
        let (components, resources): (Vec<_>, Vec<_>) =
            entries.into_iter().partition(|entry| entry.describe.is_some());
        let load = |world: &mut World, entry: Entry| {
            let Some(bytes) = saved.0.get(entry.name) else {
                // State that is younger than the save starts out empty.
                return (entry.has_default)(world)
                    .then_some(())
                    .ok_or(SnapshotError::Missing(entry.name));
            };
            (entry.load)(world, bytes, order)
                .map_err(|why| SnapshotError::Unreadable(entry.name, why))
        };
        resources.into_iter().try_for_each(|entry| load(world, entry))?;
        for id in order.arrange(world.resource::<Ids>().living().collect()) {
            Ids::embody(world, id, ());
        }
        components.into_iter().try_for_each(|entry| load(world, entry))?;
        world.run_schedule(Rebuild);
        Ok(())
    }

    pub fn hash(world: &World) -> u64 {
        let entries = &world.resource::<Registry>().0;
        let hashes = entries.iter().flat_map(|entry| (entry.hash)(world).to_le_bytes());
        XxHash3_64::oneshot(&hashes.collect::<Vec<_>>())
    }

    /// The name and contents of each of a unit's saved components.
    pub fn describe(world: &World, id: SimId) -> Vec<(&'static str, String)> {
        let Some(entity) = world.resource::<Ids>().entity(id) else { return Vec::new() };
        let describe = |entry: &Entry| Some((entry.name, entry.describe?(world.entity(entity))?));
        world.resource::<Registry>().0.iter().filter_map(describe).collect()
    }

    /// Says where two worlds that should be equal first differ.
    pub fn first_difference(ours: &World, theirs: &World) -> Option<String> {
        let entries = &ours.resource::<Registry>().0;
        let entry = entries.iter().find(|entry| (entry.hash)(ours) != (entry.hash)(theirs))?;
        let one_line =
            |world: &World, id| entry.describe?(world.entity(world.resource::<Ids>().entity(id)?));
        let in_unit = ours.resource::<Ids>().living().find_map(|id| {
            let [here, there] = [ours, theirs].map(|world| one_line(world, id).unwrap_or_default());
            (here != there).then(|| format!("{} of unit {id}: {here} against {there}", entry.name))
        });
        Some(in_unit.unwrap_or_else(|| entry.name.to_owned()))
    }
}

impl SpawnOrder {
    fn arrange<T>(self, mut items: Vec<T>) -> Vec<T> {
        if self == SpawnOrder::Reverse {
            items.reverse();
        }
        items
    }
}

fn resource_entry<T: Resource + Serialize + DeserializeOwned>(name: &'static str) -> Entry {
    Entry {
        name,
        capture: |world| {
            let bytes = encode(world.resource::<T>());
            Box::new(move || bytes)
        },
        load: |world, bytes, _| decode::<T>(bytes).map(|value| world.insert_resource(value)),
        hash: |world| hash_value(world.resource::<T>(), 0, &mut Vec::new()),
        has_default: World::contains_resource::<T>,
        describe: None,
    }
}

fn visit_column<'w, T: Component>(world: &'w World, visit: impl FnMut((&'w SimId, &'w T))) {
    let mut query = world.try_query::<(&SimId, &T)>().expect("both components are registered");
    query.iter(world).for_each(visit);
}

fn capture_column<T: Component + Clone + Serialize>(world: &World) -> Encoder {
    let mut column = Vec::new();
    visit_column::<T>(world, |(&id, value)| column.push((id, value.clone())));
    Box::new(move || {
        let mut rows: Vec<_> = column.iter().collect();
        rows.sort_unstable_by_key(|(id, _)| *id);
        encode(&rows)
    })
}

fn load_column<T>(world: &mut World, bytes: &[u8], order: SpawnOrder) -> Result<(), String>
where
    T: Component + DeserializeOwned,
{
    for (id, value) in order.arrange(decode::<Vec<(SimId, T)>>(bytes)?) {
        let entity = world.resource::<Ids>().entity(id);
        world.entity_mut(entity.ok_or_else(|| format!("there is no unit {id}"))?).insert(value);
    }
    Ok(())
}

/// A sum does not depend on query order, so nothing needs sorting.
fn hash_column<T: Component + Serialize>(world: &World) -> u64 {
    let (mut sum, mut scratch) = (0_u64, Vec::new());
    visit_column::<T>(world, |(id, value)| {
        sum = sum.wrapping_add(hash_value(value, id.0.into(), &mut scratch));
    });
    sum
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    rmp_serde::to_vec_named(value).expect("state serialises")
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    rmp_serde::from_slice(bytes).map_err(|error| error.to_string())
}
