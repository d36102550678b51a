import java.io.BufferedReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import weka.classifiers.Classifier;
import weka.core.Attribute;
import weka.core.FastVector;
import weka.core.Instance;
import weka.core.Instances;

/** Usage: CLASSIFIER FOLDER N_SPLITS, for Weka 3.6. exchange.py describes the folder. */
public class WekaDriver {
    public static void main(String[] arguments) throws Exception {
        Path folder = Path.of(arguments[1]);
        Instances table = readTable(folder);
        for (int split = 0; split < Integer.parseInt(arguments[2]); split++) {
            Instances training = take(table, folder.resolve(split + ".train"));
            Instances test = take(table, folder.resolve(split + ".test"));
            Classifier tree = Classifier.forName("weka.classifiers.trees." + arguments[0], null);

            long start = System.nanoTime();
            tree.buildClassifier(training);
            double seconds = (System.nanoTime() - start) / 1e9;

            StringBuilder predictions = new StringBuilder();
            StringBuilder probabilities = new StringBuilder();
            for (int row = 0; row < test.numInstances(); row++) {
                double code = tree.classifyInstance(test.instance(row));
                predictions.append(Double.isNaN(code) ? -1 : (int) code).append('\n');
                for (double probability : tree.distributionForInstance(test.instance(row))) {
                    probabilities.append(probability).append(' ');
                }
                probabilities.append('\n');
            }
            Files.writeString(folder.resolve(split + ".predictions"), predictions);
            Files.writeString(folder.resolve(split + ".probabilities"), probabilities);
            Files.writeString(folder.resolve(split + ".seconds"), Double.toString(seconds));
            Files.writeString(folder.resolve(split + ".printout"), tree.toString());
        }
    }

    static Instances readTable(Path folder) throws Exception {
        FastVector attributes = new FastVector();
        for (String line : Files.readAllLines(folder.resolve("levels.txt"))) {
            String name = "a" + attributes.size();
            FastVector values = new FastVector();
            while (values.size() < Integer.parseInt(line)) {
                values.addElement("v" + values.size());
            }
            attributes.addElement(
                    values.size() == 0 ? new Attribute(name) : new Attribute(name, values));
        }
        Instances table = new Instances("table", attributes, 0);
        table.setClassIndex(attributes.size() - 1);
        try (BufferedReader reader = Files.newBufferedReader(folder.resolve("rows.csv"))) {
            for (String line = reader.readLine(); line != null; line = reader.readLine()) {
                String[] fields = line.split(",", -1);
                double[] row = new double[fields.length];
                for (int i = 0; i < row.length; i++) {
                    row[i] = fields[i].isEmpty() ? Double.NaN : Double.parseDouble(fields[i]);
                }
                table.add(new Instance(1, row));
            }
        }
        return table;
    }

    static Instances take(Instances table, Path positions) throws Exception {
        List<String> rows = Files.readAllLines(positions);
        Instances part = new Instances(table, rows.size());
        for (String row : rows) {
            part.add(table.instance(Integer.parseInt(row)));
        }
        return part;
    }
}
