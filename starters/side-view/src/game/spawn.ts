import type { MapObject } from '../engine';
import { Crab, Gull, Hermit } from './enemies';
import { Person } from './people';
import { Door, Gate, Lift, Pickup, Postbox } from './props';
import type { Thing } from './stage';

/** To add a kind of thing: define its entity in LDtk, write its class, and add a case here. */
export function spawn(entity: MapObject): Thing | undefined {
  switch (entity.type) {
    case 'Crab':
      return new Crab(entity);
    case 'Gull':
      return new Gull(entity);
    case 'Hermit':
      return new Hermit(entity);
    case 'Heron':
      return new Person(entity, 'heron');
    case 'Keeper':
      return new Person(entity, 'keeper');
    case 'Shell':
      return new Pickup(entity, 'shell');
    case 'Feather':
      return new Pickup(entity, 'feather');
    case 'Postbox':
      return new Postbox(entity, 'postbox');
    case 'Door':
      return new Door(entity, 'door');
    case 'Gate':
      return new Gate(entity, entity.properties.guard.entityIid);
    case 'Lift':
      return new Lift(entity, entity.properties.to);
  }
}
