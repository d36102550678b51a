datasets:
  abalone:
    title: Abalone
    source:
      - url: https://archive.ics.uci.edu/static/public/1/abalone.zip
        member: abalone.data
        sha256: de37cdcdcaaa50c309d514f248f7c2302a5f1f88c168905eba23fe2fbc78449f
      - url: https://archive.ics.uci.edu/ml/machine-learning-databases/abalone/abalone.data
        sha256: de37cdcdcaaa50c309d514f248f7c2302a5f1f88c168905eba23fe2fbc78449f
      - resource: abalone.data
        sha256: de37cdcdcaaa50c309d514f248f7c2302a5f1f88c168905eba23fe2fbc78449f
    columns:
      [Sex, Length, Diameter, Height, Whole weight, Shucked weight, Viscera weight, Shell weight,
       Rings]
    target: Rings
    target_name: Class
    relabel: {cuts: [8, 10], labels: [Young, Middle-Aged, Old]}
    bins_from: all_rows

  car:
    title: Car Evaluation
    source:
      - url: https://archive.ics.uci.edu/static/public/19/car+evaluation.zip
        member: car.data
        sha256: b703a9ac69f11e64ce8c223c0a40de4d2e9d769f7fb20be5f8f2e8a619893d83
      - url: https://archive.ics.uci.edu/ml/machine-learning-databases/car/car.data
        sha256: b703a9ac69f11e64ce8c223c0a40de4d2e9d769f7fb20be5f8f2e8a619893d83
      - resource: car.data
        sha256: b703a9ac69f11e64ce8c223c0a40de4d2e9d769f7fb20be5f8f2e8a619893d83
    columns: [buying, maint, doors, persons, lug_boot, safety, Class]
    target: Class
    bins_from: all_rows

  segmentation:
    title: Image Segmentation
    source:
      - url: https://archive.ics.uci.edu/static/public/50/image+segmentation.zip
        member: segmentation.data
        sha256: ed5b5aee8081bbe875357149f73f50d7085e22cc0897f5b52eb7b52fea969a5b
      - url: https://archive.ics.uci.edu/ml/machine-learning-databases/image/segmentation.data
        sha256: ed5b5aee8081bbe875357149f73f50d7085e22cc0897f5b52eb7b52fea969a5b
      - resource: segmentation.csv
        sha256: d6794ac7d8dddcfe2b021d0b96327a919d06f092910a6a7ff40d89b426242e9f
    columns:
      [Class, REGION-CENTROID-COL, REGION-CENTROID-ROW, REGION-PIXEL-COUNT, SHORT-LINE-DENSITY-5,
       SHORT-LINE-DENSITY-2, VEDGE-MEAN, VEDGE-SD, HEDGE-MEAN, HEDGE-SD, INTENSITY-MEAN,
       RAWRED-MEAN, RAWBLUE-MEAN, RAWGREEN-MEAN, EXRED-MEAN, EXBLUE-MEAN, EXGREEN-MEAN, VALUE-MEAN,
       SATURATION-MEAN, HUE-MEAN]
    target: Class
    bins_from: all_rows
