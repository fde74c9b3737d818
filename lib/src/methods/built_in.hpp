#pragma once

#include "skerry/train/method.hpp"

namespace skerry {

/// Trains a bag of teachers, and prunes a student of theirs weight by weight.
Method memetic_method();

// Zarth and Ludermir's island differential evolution: plain, with weight decay, and with weight
// elimination.
Method island_de();
Method island_de_wd();
Method island_de_we();

// Differential evolution at a fixed width: plain, Brest et al.'s jDE, and Tanabe and Fukunaga's
// L-SHADE.
Method de();
Method jde();
Method l_shade();

/// CMA-ES at a fixed width, with a full or a diagonal covariance matrix.
Method cma_es();

// Wong et al.'s genetic algorithm, without and with switches for inputs and neurons.
Method ga();
Method ga_switch();

/// Their rules iii and iv: whether the best cost, given for each generation so far, has changed by
/// at most `tolerance`, relatively and on average, over the last `window` generations.
bool has_stalled(std::span<const TracePoint> history, std::size_t window, double tolerance);

/// Plain gradient descent on logistic units: the baseline of Wong et al.
Method backprop();

/// RPROP (Riedmiller and Braun 1993) as PROBEN1 ran it for its baselines.
Method rprop();

/// Our reading of Palmes, Hayasaka and Usui's mutation-based genetic neural network (2005).
Method mgnn();

/// Our reading of Ludermir, Yamazaki and Zanchettin (2006): annealing and tabu search choose the
/// connections, and backpropagation finishes the weights.
Method tabu_annealing();

/// Our reading of EPNet (Yao and Liu 1997): evolutionary programming of neurons and connections.
Method epnet_method();

}  // namespace skerry
