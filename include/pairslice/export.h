/* Marks what the shared library exports. */
#ifndef PAIRSLICE_EXPORT_H
#define PAIRSLICE_EXPORT_H

#define PAIRSLICE_API __attribute__((visibility("default")))

#endif
