# Usage: Rscript c50_driver.R FOLDER N_SPLITS. exchange.py describes the folder.
library(C50)

arguments <- commandArgs(trailingOnly = TRUE)
setwd(arguments[1])

n_levels <- scan("levels.txt", quiet = TRUE)
rows <- read.csv("rows.csv", header = FALSE, colClasses = "numeric")
for (column in which(n_levels > 0)) {
  # C5.0 refuses an attribute that is declared with one value.
  values <- paste0("v", seq_len(max(n_levels[column], 2)) - 1)
  rows[[column]] <- factor(values[rows[[column]] + 1], values)
}
labels <- rows[[ncol(rows)]]
rows[[ncol(rows)]] <- NULL

for (split in seq_len(as.integer(arguments[2])) - 1) {
  path <- function(extension) paste0(split, ".", extension)
  training <- scan(path("train"), quiet = TRUE) + 1
  test <- scan(path("test"), quiet = TRUE) + 1
  x <- rows[training, , drop = FALSE]
  y <- labels[training]

  start <- Sys.time()
  tree <- C5.0(x, y)
  seconds <- as.numeric(Sys.time() - start, units = "secs")

  predictions <- predict(tree, rows[test, , drop = FALSE])
  writeLines(as.character(as.integer(predictions) - 1L), path("predictions"))
  writeLines(as.character(seconds), path("seconds"))
  writeLines(tree$output, path("printout"))
}
