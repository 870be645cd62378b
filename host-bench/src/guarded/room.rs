//! Sizes a model's room for the events of a log.

use std::collections::HashSet;

use anyhow::Result;

use crate::bake::blueprint::{Blueprint, Room};
use crate::log::Log;
use crate::log::event::Event;
use crate::scene::{MOST_HELD, MOST_HELD_PIECES, MOST_OBSTACLES};

/// Where the scene gives points no room: enough to follow a cluttered table.
const POINT_BOXES: usize = 64;

/// The blueprint's room, raised to the most that the log uses at once.
pub fn needed(log: &mut Log, blueprint: &Blueprint) -> Result<Room> {
    let (mut room, mut added, mut held) = (blueprint.room, HashSet::new(), HashSet::new());
    while let Some(row) = log.next_row()? {
        for event in &row.events {
            match event {
                Event::Add { name, .. } if added.len() < MOST_OBSTACLES => {
                    added.insert(name.clone());
                    room.obstacles = room.obstacles.max(added.len());
                }
                // A scene that rules held objects out has half-spaces too small for them.
                Event::PickUp { name, .. } if room.held > 0 && held.len() < MOST_HELD => {
                    held.insert(name.clone());
                    let pieces =
                        blueprint.parts.iter().find(|part| part.name == *name).map_or(1, |part| part.pieces.len());
                    room.held = room.held.max(held.len());
                    room.held_pieces = room.held_pieces.max(pieces.min(MOST_HELD_PIECES));
                }
                Event::PutDown { name } => _ = held.remove(name),
                Event::Remove { name } => _ = (held.remove(name), added.remove(name)),
                Event::Points { .. } if room.point_boxes == 0 => room.point_boxes = POINT_BOXES,
                _ => {}
            }
        }
    }
    Ok(room)
}
