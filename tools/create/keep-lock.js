// npm leaves package-lock.json out of a package, but a new game should get the versions that were
// tested. npm runs this before it packs, from a folder or from a git URL.
import { cpSync, existsSync } from 'node:fs';

if (existsSync('package-lock.json')) cpSync('package-lock.json', 'tools/create/dist/lock.json');
