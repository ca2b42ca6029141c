title: spacy-pasa
description: Train, evaluate and package the bundled models, and run the papers' experiments. See docs/training.md.

vars:
  archives: ""  # a folder of corpus archives; empty to get the corpora from GitHub
  ntc: "assets/ntc/knp"  # a licensee's dat/ntc/knp or dat/ntc/ipa folder
  field_train: "assets/field/train.jsonl"  # corrected output of `spacy-pasa analyze`
  field_dev: "assets/field/dev.jsonl"
  field_test: "assets/field/test.jsonl"

directories: [assets, corpus, training, metrics, packages]

workflows:
  all: [fetch, convert, train-arguments, train-informal, train-accurate, train-accurate-tlinks, bundle-accurate,
        teach, distil, train-tlinks, bundle-fast, evaluate, package]
  timebank: [fetch-english, timebank-comparison]

commands:
  - name: fetch
    help: Get the Japanese corpora, pinned and verified
    script:
      - python -m spacy_pasa.corpora.fetch assets KWDLC WAC J-CRe3 news encyclopedia chat "--archives=${vars.archives}"

  - name: convert
    help: Convert them, and the model-labelled data, to training Docs
    script:
      - python -m spacy_pasa.corpora.kyoto assets corpus/arguments
      - python -m spacy_pasa.corpora.standoff assets corpus/tlinks
      - python -m spacy_pasa convert assets/written/train.jsonl -o corpus/written/train.spacy --overwrite
      - python -m spacy_pasa convert assets/written/test.jsonl -o corpus/written/test.spacy --overwrite
    deps: [assets/KWDLC, assets/WikipediaAnnotatedCorpus, assets/J-CRe3, assets/temporal, assets/written]
    outputs: [corpus/arguments, corpus/tlinks, corpus/written]

  - name: train-arguments
    help: Train the argument model on the Kyoto corpora
    script:
      - python -m spacy train configs/fast_arguments.cfg -o training/arguments
    deps: [configs/fast_arguments.cfg, corpus/arguments]
    outputs: [training/arguments/model-last]

  - name: train-informal
    help: Train it on, with the model-labelled informal text mixed in
    script:
      - python -m spacy train configs/fast_arguments_informal.cfg -o training/informal
    deps: [configs/fast_arguments_informal.cfg, corpus/written, training/arguments/model-last]
    outputs: [training/informal/model-best]

  - name: train-accurate
    help: Give that network an adapted transformer, which makes the `accurate` argument model
    script:
      - python -m spacy train configs/accurate_arguments.cfg -o training/accurate
    deps: [configs/accurate_arguments.cfg, training/informal/model-best]
    outputs: [training/accurate/model-best]

  - name: train-accurate-tlinks
    help: Train the `accurate` temporal model
    script:
      - python -m spacy train configs/accurate_tlinks.cfg -o training/accurate-tlinks
    deps: [configs/accurate_tlinks.cfg, corpus/tlinks]
    outputs: [training/accurate-tlinks/model-best]

  - name: bundle-accurate
    help: Replace the package's `accurate` weights; for arguments, with the mean of two checkpoints
    script:
      - python -m spacy_pasa.pipeline.bundle training/accurate/model-best/pasa_labeler training/accurate/model-last/pasa_labeler --name accurate --temperature 1.65
      - python -m spacy_pasa.pipeline.bundle training/accurate-tlinks/model-best/tlink_classifier --name accurate
    deps: [training/accurate/model-best, training/accurate-tlinks/model-best]
    outputs: [spacy_pasa/weights/accurate]

  - name: teach
    help: Label unlabelled text with both (resumes)
    script:
      - python -m spacy_pasa.experiments.teach arguments accurate corpus/taught/arguments --real 36000
      - python -m spacy_pasa.experiments.teach tlinks accurate corpus/taught/tlinks --real 8000
    deps: [spacy_pasa/weights/accurate, assets/prose]
    outputs: [corpus/taught]

  - name: distil
    help: Train the `fast` argument model on those labels and the corpora
    script:
      - python -m spacy train configs/fast_arguments_distil.cfg -o training/distil
    deps: [configs/fast_arguments_distil.cfg, corpus/taught, training/informal/model-best]
    outputs: [training/distil/model-best]

  - name: train-tlinks
    help: Train the `fast` temporal model likewise, from the argument model's encoder
    script:
      - python -m spacy train configs/fast_tlinks.cfg -o training/tlinks
    deps: [configs/fast_tlinks.cfg, corpus/taught, training/informal/model-best]
    outputs: [training/tlinks/model-best]

  - name: bundle-fast
    help: Replace the package's `fast` weights with the trained ones
    script:
      - python -m spacy_pasa.pipeline.bundle training/distil/model-best/pasa_labeler --temperature 1.4
      - python -m spacy_pasa.pipeline.bundle training/tlinks/model-best/tlink_classifier
    deps: [training/distil/model-best, training/tlinks/model-best]
    outputs: [spacy_pasa/weights/fast]

  - name: evaluate
    help: Score the bundled weights on the test sets
    script:
      - python -m spacy_pasa.experiments.evaluate arguments metrics/fast/arguments.json
      - python -m spacy_pasa.experiments.evaluate tlinks metrics/fast/tlinks.json
      - python -m spacy_pasa.experiments.evaluate arguments metrics/accurate/arguments.json --pretrained accurate
      - python -m spacy_pasa.experiments.evaluate tlinks metrics/accurate/tlinks.json --pretrained accurate
      - python -m spacy_pasa.experiments.agreement assets/temporal/dev.jsonl assets/temporal/test.jsonl
    deps: [spacy_pasa/weights, corpus/arguments, corpus/tlinks, corpus/written]
    outputs: [metrics/fast, metrics/accurate]

  - name: package
    help: Build the wheel, with the bundled weights inside
    script:
      - python -m build --wheel --outdir packages

  - name: smoke
    help: Train every config for a few steps on the samples
    script:
      - python -m spacy_pasa.experiments.smoke training/smoke

  - name: fine-tune
    help: Adapt the bundled argument model to corrected JSONL, and score it before and after
    script:
      - python -m spacy_pasa convert "${vars.field_train}" -o corpus/field/train.spacy --overwrite
      - python -m spacy_pasa convert "${vars.field_dev}" -o corpus/field/dev.spacy --overwrite
      - python -m spacy_pasa convert "${vars.field_test}" -o corpus/field/test.spacy --overwrite
      - python -m spacy train configs/fine_tune_arguments.cfg -o training/field --paths.train corpus/field/train.spacy --paths.dev corpus/field/dev.spacy
      - python -m spacy_pasa.experiments.evaluate compare corpus/field/test.spacy fast training/field/model-best

  - name: fetch-english
    help: Get TimeBank-Dense and MATRES, and convert them
    script:
      - python -m spacy_pasa.corpora.fetch assets timebank-dense matres "--archives=${vars.archives}"
      - python -m spacy_pasa.corpora.timebank assets corpus

  - name: timebank-comparison
    help: Compare SEC, Multi-BERT and Local-BERT on TimeBank-Dense (resumes)
    script:
      - python -m spacy_pasa.experiments.timebank corpus/timebank-dense training/timebank

  - name: paper-comparison
    help: Compare the multi-task GRU models on KWDLC and WAC, after `fetch` (resumes)
    script:
      - python -m spacy_pasa.experiments.kyoto assets training/paper-comparison

  - name: ntc
    help: Write Tables 2 to 4 of Omori and Komachi from the NAIST Text Corpus (resumes)
    script:
      - python -m spacy_pasa.experiments.ntc "${vars.ntc}" training/ntc
