// Shares threads among files, keeping the output in order and the memory bounded.
#pragma once

#include <functional>
#include <gridwalk/solve.hpp>
#include <string>

#include "command.hpp"

namespace gridwalk::cli {

/// Prints what was found in a file.
using Report = std::function<void()>;

/// Works on a file with the threads and the progress callback of the options.
using FileJob = std::function<Report(const std::string& file, const Options& options)>;

/// Runs the job on each file, on several at once where that gains. The reports are called one at a
/// time, in the order of the files. An exception from either ends the batch and passes through.
void run_batch(const Words& files, const Options& options, const FileJob& job);

}  // namespace gridwalk::cli
