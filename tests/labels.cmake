# Gives each test its CTest labels, by which CMakePresets.json chooses. CTest reads this after it has found the tests.
# A suite that is named here must exist, so that renaming one cannot change a preset's coverage in silence.
cmake_policy(PUSH)
cmake_policy(SET CMP0057 NEW)
set(all ${unit_tests_TESTS} ${pipeline_tests_TESTS} ${cli_tests_TESTS})

# label(LABEL SUITES name... [MATCHING regex] [IF_BUILT]): a name may be followed by the start of a test's name.
function(label name)
  cmake_parse_arguments(PARSE_ARGV 1 arg IF_BUILT MATCHING SUITES)
  foreach(suite IN LISTS arg_SUITES)
    set(tests ${all})
    list(FILTER tests INCLUDE REGEX "^${suite}")
    if(NOT tests AND NOT arg_IF_BUILT AND unit_tests_TESTS AND cli_tests_TESTS)
      message(FATAL_ERROR "tests/labels.cmake names ${suite}, which is no test")
    endif()
    list(FILTER tests INCLUDE REGEX "${arg_MATCHING}$")
    foreach(test IN LISTS tests)
      list(APPEND labels_of_${test} ${name})
      set(labels_of_${test} ${labels_of_${test}} PARENT_SCOPE)
    endforeach()
  endforeach()
endfunction()

set(devices "(cuda|opencl)")
set(whole_jobs On/Curve. On/Jobs. On3/Curve3. On3/Jobs. OnBls/BlsCurve. OnBls/Msm.)

# Only `make test-full` has time for these.
label(slow SUITES ${whole_jobs} MATCHING ${devices})
label(slow SUITES On/Jobs.Bad On/Jobs.PairingIs On/Jobs.Infinity On/Jobs.ALong On/Jobs.Sign On/Curve.Secrets MATCHING model)
label(slow SUITES On3/Jobs. MATCHING "\\.(Bad|PairingIs|Infinity|ALong|Sign).*model")
label(slow SUITES On3/Field3. OnBls/BlsVectors. OnBn/BnVectors. OnRho/Walkers.HaveEveryDegree MATCHING opencl)
set(proofs OnBls/Groth16Proofs. OnBn/Groth16Proofs. OnBls/KzgProofs. Named/PublicProofs.)
label(slow SUITES ${proofs} MATCHING "(cuda|opencl|model)")
label(slow SUITES OnBls/KzgProofs.OfBlobs MATCHING "(scalar|portable|integers|doubles|horizontal.*)")
label(slow SUITES EveryOrder/SmallOrders.)
label(slow SUITES BlstMillion. IF_BUILT)
label(slow SUITES Pocl.PassesAllTernary CliRhoOnPocl.)

# Whole jobs on emulated devices and models, and jobs of thousands, which a sanitizer or qemu would slow down once more.
label(emulated SUITES ${whole_jobs} ${proofs} OnBls/BlsVectors. OnBn/BnVectors. MATCHING "(cuda|opencl|model)")
label(emulated SUITES EveryOrder/SmallOrders. Least/SmallOrders.)
label(emulated SUITES BlstMillion. IF_BUILT)
label(emulated SUITES Across/Horizontal. MATCHING model IF_BUILT)
label(measuring SUITES Cli.BenchReports CliRho.BenchReports StandIn.BenchReports)
label(wide-ternary SUITES On3/Jobs. MATCHING "(portable|avx).*")

# Arithmetic and readers, which share nothing between threads.
label(one-thread SUITES OnBls/ OnBn/ Bn254. EveryOrder/ Least/ Outsiders. OnRho/ BlsBatch. BlsFaults. VerifyBatch. Chunks. PublicData. On/Curve. On/Field. On3/Curve3. On3/Field3.
  On/Sabotage. SabotageOfBls. SabotageOfBn. SabotageOfProofs. Damage. StandIn.PassesAllTernaryVectors StandIn.PassesBlsVectors
  Pocl.PassesAllTernaryVectors Pocl.PassesBlsVectors Cli.BlsVectors)
label(one-thread SUITES Named/PublicProofs. MATCHING "(scalar|portable|avx|cuda|opencl).*")
label(one-thread SUITES Blst Across/ IF_BUILT)
label(one-thread SUITES On/Jobs. On3/Jobs. MATCHING "(portable|avx|model|cuda|opencl).*")
label(forks SUITES Fork.)
# qemu-user 7.2 fails an assertion of its own when the child of a process with threads starts one.
label(threads-after-fork SUITES Fork.DuringACall Fork.LeavesAnEngines)

label(command SUITES Cli\\. CliRho\\. CliRhoStore\\. ProofFiles.Groth16Vectors ProofFiles.KzgVectors)
foreach(test IN LISTS pipeline_tests_TESTS)
  list(APPEND labels_of_${test} pipeline)
endforeach()

foreach(test IN LISTS all)
  if("slow" IN_LIST labels_of_${test})
    set_tests_properties(${test} PROPERTIES TIMEOUT 900)
  endif()
  if(labels_of_${test})
    set_tests_properties(${test} PROPERTIES LABELS "${labels_of_${test}}")
  endif()
endforeach()
cmake_policy(POP)
