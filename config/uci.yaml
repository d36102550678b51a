# The study's future work: does pruning help on other UCI datasets?
#   snakemake --cores 4 --configfile config/uci.yaml
# With no network, add `--config offline=true data_dir=FOLDER`; files are found there by checksum.
results_dir: results/uci

datasets:
  mushroom:
    title: Mushroom
    source:
      - url: https://archive.ics.uci.edu/static/public/73/mushroom.zip
        member: agaricus-lepiota.data
        sha256: e65d082030501a3ebcbcd7c9f7c71aa9d28fdfff463bf4cf4716a3fe13ac360e
      - url: https://archive.ics.uci.edu/ml/machine-learning-databases/mushroom/agaricus-lepiota.data
        sha256: e65d082030501a3ebcbcd7c9f7c71aa9d28fdfff463bf4cf4716a3fe13ac360e
    columns:
      [class, cap-shape, cap-surface, cap-color, bruises, odor, gill-attachment, gill-spacing,
       gill-size, gill-color, stalk-shape, stalk-root, stalk-surface-above-ring,
       stalk-surface-below-ring, stalk-color-above-ring, stalk-color-below-ring, veil-type,
       veil-color, ring-number, ring-type, spore-print-color, population, habitat]
    target: class
    relabel: {e: edible, p: poisonous}

  voting:
    title: Congressional Voting Records
    source:
      - url: https://archive.ics.uci.edu/static/public/105/congressional+voting+records.zip
        member: house-votes-84.data
        sha256: c87c14110a5ba91d4a1e313ec7392824458152bf071fa5f5452340488337936e
      - url: https://archive.ics.uci.edu/ml/machine-learning-databases/voting-records/house-votes-84.data
        sha256: c87c14110a5ba91d4a1e313ec7392824458152bf071fa5f5452340488337936e
    columns:
      [party, handicapped-infants, water-project-cost-sharing, adoption-of-the-budget-resolution,
       physician-fee-freeze, el-salvador-aid, religious-groups-in-schools, anti-satellite-test-ban,
       aid-to-nicaraguan-contras, mx-missile, immigration, synfuels-corporation-cutback,
       education-spending, superfund-right-to-sue, crime, duty-free-exports,
       export-administration-act-south-africa]
    target: party

  nursery:
    title: Nursery
    source:
      - url: https://archive.ics.uci.edu/static/public/76/nursery.zip
        member: nursery.data
        sha256: 8e0389c3dd37590248a921c2726d869ee96b817761a35eb8416afa24f31f931d
      - url: https://archive.ics.uci.edu/ml/machine-learning-databases/nursery/nursery.data
        sha256: 8e0389c3dd37590248a921c2726d869ee96b817761a35eb8416afa24f31f931d
    columns: [parents, has_nurs, form, children, housing, finance, social, health, class]
    target: class

  tic-tac-toe:
    title: Tic-Tac-Toe Endgame
    source:
      - url: https://archive.ics.uci.edu/static/public/101/tic+tac+toe+endgame.zip
        member: tic-tac-toe.data
        sha256: a996a756484d0cf8cbad1680d823aadbfcff8ae2d78c450e6999362d580301c5
      - url: https://archive.ics.uci.edu/ml/machine-learning-databases/tic-tac-toe/tic-tac-toe.data
        sha256: a996a756484d0cf8cbad1680d823aadbfcff8ae2d78c450e6999362d580301c5
    columns:
      [top-left, top-middle, top-right, middle-left, middle-middle, middle-right, bottom-left,
       bottom-middle, bottom-right, class]
    target: class

  adult:
    title: Adult
    source:
      - url: https://archive.ics.uci.edu/static/public/2/adult.zip
        member: adult.data
        sha256: 5b00264637dbfec36bdeaab5676b0b309ff9eb788d63554ca0a249491c86603d
      - url: https://archive.ics.uci.edu/ml/machine-learning-databases/adult/adult.data
        sha256: 5b00264637dbfec36bdeaab5676b0b309ff9eb788d63554ca0a249491c86603d
    columns:
      [age, workclass, fnlwgt, education, education-num, marital-status, occupation, relationship,
       race, sex, capital-gain, capital-loss, hours-per-week, native-country, income]
    target: income
    test_source:
      - url: https://archive.ics.uci.edu/static/public/2/adult.zip
        member: adult.test
        sha256: a2a9044bc167a35b2361efbabec64e89d69ce82d9790d2980119aac5fd7e9c05
      - url: https://archive.ics.uci.edu/ml/machine-learning-databases/adult/adult.test
        sha256: a2a9044bc167a35b2361efbabec64e89d69ce82d9790d2980119aac5fd7e9c05
    # The labels of the test file end in a full stop.
    relabel: {"<=50K.": "<=50K", ">50K.": ">50K"}

  letter:
    title: Letter Recognition
    source:
      - url: https://archive.ics.uci.edu/static/public/59/letter+recognition.zip
        member: letter-recognition.data
        sha256: 2b89f3602cf768d3c8355267d2f13f2417809e101fc2b5ceee10db19a60de6e2
      - url: https://archive.ics.uci.edu/ml/machine-learning-databases/letter-recognition/letter-recognition.data
        sha256: 2b89f3602cf768d3c8355267d2f13f2417809e101fc2b5ceee10db19a60de6e2
    columns:
      [letter, x-box, y-box, width, high, onpix, x-bar, y-bar, x2bar, y2bar, xybar, x2ybr, xy2br,
       x-ege, xegvy, y-ege, yegvx]
    target: letter

  iris:
    title: Iris
    source:
      - url: https://archive.ics.uci.edu/static/public/53/iris.zip
        member: iris.data
        sha256: 6f608b71a7317216319b4d27b4d9bc84e6abd734eda7872b71a458569e2656c0
      - url: https://archive.ics.uci.edu/ml/machine-learning-databases/iris/iris.data
        sha256: 6f608b71a7317216319b4d27b4d9bc84e6abd734eda7872b71a458569e2656c0
    columns: [sepal length, sepal width, petal length, petal width, species]
    target: species

  glass:
    title: Glass Identification
    source:
      - url: https://archive.ics.uci.edu/static/public/42/glass+identification.zip
        member: glass.data
        sha256: dd67373f4baf2807345df02cbfef2093d342e61ad0d82a4fb79af43ef8ce449d
      - url: https://archive.ics.uci.edu/ml/machine-learning-databases/glass/glass.data
        sha256: dd67373f4baf2807345df02cbfef2093d342e61ad0d82a4fb79af43ef8ce449d
    columns: [Id, RI, Na, Mg, Al, Si, K, Ca, Ba, Fe, Type]
    target: Type

  breast-cancer:
    title: Breast Cancer Wisconsin
    source:
      - url: https://archive.ics.uci.edu/static/public/15/breast+cancer+wisconsin+original.zip
        member: breast-cancer-wisconsin.data
        sha256: 402c585309c399237740f635ef9919dc512cca12cbeb20de5e563a4593f22b64
      - url: https://archive.ics.uci.edu/ml/machine-learning-databases/breast-cancer-wisconsin/breast-cancer-wisconsin.data
        sha256: 402c585309c399237740f635ef9919dc512cca12cbeb20de5e563a4593f22b64
    columns:
      [Sample code number, Clump Thickness, Uniformity of Cell Size, Uniformity of Cell Shape,
       Marginal Adhesion, Single Epithelial Cell Size, Bare Nuclei, Bland Chromatin,
       Normal Nucleoli, Mitoses, Class]
    target: Class
    relabel: {2: benign, 4: malignant}

  red-wine:
    title: Red Wine Quality
    source:
      - url: https://archive.ics.uci.edu/static/public/186/wine+quality.zip
        member: winequality-red.csv
        sha256: 4a402cf041b025d4566d954c3b9ba8635a3a8a01e039005d97d6a710278cf05e
      - url: https://archive.ics.uci.edu/ml/machine-learning-databases/wine-quality/winequality-red.csv
        sha256: 4a402cf041b025d4566d954c3b9ba8635a3a8a01e039005d97d6a710278cf05e
    target: quality

  segmentation-full:
    title: Image Segmentation, all rows
    parts:
      - - url: https://archive.ics.uci.edu/static/public/50/image+segmentation.zip
          member: segmentation.data
          sha256: ed5b5aee8081bbe875357149f73f50d7085e22cc0897f5b52eb7b52fea969a5b
        - url: https://archive.ics.uci.edu/ml/machine-learning-databases/image/segmentation.data
          sha256: ed5b5aee8081bbe875357149f73f50d7085e22cc0897f5b52eb7b52fea969a5b
      - - url: https://archive.ics.uci.edu/static/public/50/image+segmentation.zip
          member: segmentation.test
          sha256: 2e9e966479d54c6aaec309059376dd9c89c1b46bf3a23aceeefb36d20d93a189
        - url: https://archive.ics.uci.edu/ml/machine-learning-databases/image/segmentation.test
          sha256: 2e9e966479d54c6aaec309059376dd9c89c1b46bf3a23aceeefb36d20d93a189
    columns:
      [Class, REGION-CENTROID-COL, REGION-CENTROID-ROW, REGION-PIXEL-COUNT, SHORT-LINE-DENSITY-5,
       SHORT-LINE-DENSITY-2, VEDGE-MEAN, VEDGE-SD, HEDGE-MEAN, HEDGE-SD, INTENSITY-MEAN,
       RAWRED-MEAN, RAWBLUE-MEAN, RAWGREEN-MEAN, EXRED-MEAN, EXBLUE-MEAN, EXGREEN-MEAN, VALUE-MEAN,
       SATURATION-MEAN, HUE-MEAN]
    target: Class
