/* user_files.h: the settings files, which belong to the user. No byte that the user wrote is lost.
 * Where a file cannot be changed safely, it stays as it is, and the user is told what to add. */
#ifndef AICPU_EDITOR_USER_FILES_H
#define AICPU_EDITOR_USER_FILES_H

#include "editor/project.h"

/* Puts the settings into .clangd, between two marker lines, in place of those of an earlier run. */
bool user_files_update_clangd(struct editor_project *project, const char *settings,
                              bool *is_in_effect, GError **error);

/* Creates .vscode/settings.json if there is none. */
void user_files_update_vscode(struct editor_project *project);

#endif
