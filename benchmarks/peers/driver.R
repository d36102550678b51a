# Usage: Rscript driver.R LEARNER FOLDER N_SPLITS. exchange.py describes the folder.
arguments <- commandArgs(trailingOnly = TRUE)
learner <- arguments[1]
setwd(arguments[2])
library(if (learner == "c50") "C50" else "rpart", character.only = TRUE)

# rpart cannot give probabilities if the last class has no rows, so it gets only those that have.
grow_rpart <- function(x, y, ...) rpart(y ~ ., cbind(x, y = y[, drop = TRUE]), ...)

fit <- switch(learner,
  c50 = function(x, y) C5.0(x, y),
  rpart = grow_rpart,
  # Only the tree: no cross-validation, rival tests or surrogates.
  depth_8_rpart = function(x, y) {
    grow_rpart(x, y, maxdepth = 8, cp = 0, xval = 0, maxcompete = 0, maxsurrogate = 0)
  },
  pruned_rpart = function(x, y) {
    set.seed(0)
    tree <- grow_rpart(x, y, cp = 0)
    prune(tree, cp = tree$cptable[which.min(tree$cptable[, "xerror"]), "CP"])
  }
)

n_levels <- scan("levels.txt", quiet = TRUE)
rows <- read.csv("rows.csv", header = FALSE, colClasses = "numeric")
for (column in which(n_levels > 0)) {
  # C5.0 refuses an attribute that is declared with one value.
  values <- paste0("v", seq_len(max(n_levels[column], 2)) - 1)
  rows[[column]] <- factor(values[rows[[column]] + 1], values)
}
labels <- rows[[ncol(rows)]]
rows[[ncol(rows)]] <- NULL
classes <- levels(labels)

for (split in seq_len(as.integer(arguments[3])) - 1) {
  path <- function(extension) paste0(split, ".", extension)
  training <- scan(path("train"), quiet = TRUE) + 1
  test <- rows[scan(path("test"), quiet = TRUE) + 1, , drop = FALSE]
  x <- rows[training, , drop = FALSE]
  y <- labels[training]

  start <- Sys.time()
  tree <- fit(x, y)
  seconds <- as.numeric(Sys.time() - start, units = "secs")

  if (is.factor(labels)) {
    predictions <- match(predict(tree, test, type = "class"), classes) - 1L
    given <- predict(tree, test, type = "prob")
    probabilities <- matrix(0, nrow(test), length(classes))
    probabilities[, match(colnames(given), classes)] <- given
    write.table(probabilities, path("probabilities"), row.names = FALSE, col.names = FALSE)
  } else {
    predictions <- predict(tree, test)
  }

  writeLines(as.character(predictions), path("predictions"))
  writeLines(as.character(seconds), path("seconds"))
  writeLines(if (learner == "c50") tree$output else capture.output(tree), path("printout"))
}
